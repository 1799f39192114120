<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>connector-kerberos</artifactId>
  <description>One Kerberos identity per connection: tickets, renewal and SASL.</description>

  <properties>
    <maven.compiler.release>${embedded.release}</maven.compiler.release>
    <module.name>dev.propolis.kerberos</module.name>
    <kerby.version>2.1.2</kerby.version>
  </properties>

  <!-- Only Kerby's message types and ciphers are used. Its client shares state across the JVM. -->
  <dependencies>
    <dependency>
      <groupId>org.apache.kerby</groupId>
      <artifactId>kerb-crypto</artifactId>
      <version>${kerby.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.kerby</groupId>
          <artifactId>kerby-pkix</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.kerby</groupId>
      <artifactId>kerby-asn1</artifactId>
      <version>${kerby.version}</version>
    </dependency>
  </dependencies>
</project>
