# A Kerberized metastore with its KDC and an S3 server, to try settings against. No port is published, and no secret is one.
name: propolis

services:
  kdc:
    build: kdc
    volumes: ["keys:/keys"]
    healthcheck:
      test: [CMD, kinit, -k, -t, /keys/alice.keytab, alice]
      interval: 2s
      retries: 30

  s3:
    image: andrewgaul/s3proxy:3.3.0
    environment:
      S3PROXY_IDENTITY: sandbox
      S3PROXY_CREDENTIAL: sandbox-secret
    # Each directory in /data is a bucket.
    volumes: ["lake:/data/lake"]

  metastore:
    image: apache/hive:4.0.1
    environment:
      SERVICE_NAME: metastore
      SERVICE_OPTS: -Djava.security.krb5.conf=/keys/krb5.conf
      HIVE_CUSTOM_CONF_DIR: /conf
      HADOOP_OPTIONAL_TOOLS: hadoop-aws
    volumes: ["keys:/keys:ro", "./conf:/conf:ro"]
    depends_on:
      kdc: {condition: service_healthy}
      s3: {condition: service_started}
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9083"]
      interval: 3s
      retries: 60

  propolis:
    build: {context: .., dockerfile: docker/Dockerfile}
    profiles: [command]
    volumes: ["keys:/keys:ro", "./conf:/conf:ro", "home:/home/propolis", "./propolis.yaml:/home/propolis/propolis.yaml:ro"]
    depends_on:
      metastore: {condition: service_healthy}

volumes:
  home:
  keys:
  lake:
