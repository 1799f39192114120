connections:
  sandbox:
    hadoop_conf: /conf
    kerberos: {keytab: /keys/alice.keytab, krb5_conf: /keys/krb5.conf}
