FROM debian:trixie-slim
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends krb5-kdc krb5-admin-server krb5-user \
 && rm -r /var/lib/apt/lists/*
ENV KRB5_CONFIG=/keys/krb5.conf
COPY start /usr/local/bin/start
CMD ["start", "/keys", "kdc:88", "0.0.0.0:88"]
