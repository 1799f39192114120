<?xml version="1.0"?>
<configuration>
  <property><name>hive.metastore.uris</name><value>thrift://metastore:9083</value></property>
  <property><name>hive.metastore.sasl.enabled</name><value>true</value></property>
  <property><name>hive.metastore.kerberos.principal</name><value>hive/metastore@SANDBOX.TEST</value></property>
  <property><name>hive.metastore.kerberos.keytab.file</name><value>/keys/hive.keytab</value></property>
  <property><name>hive.metastore.warehouse.dir</name><value>s3a://lake/warehouse</value></property>
</configuration>
