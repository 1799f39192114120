<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>connector-core</artifactId>
  <description>The library: Sync, Profile, Scan and read for Hive tables.</description>

  <!-- An optional dependency is one that is relocated into this jar. -->
  <dependencies>
    <dependency>
      <groupId>dev.propolis</groupId>
      <artifactId>connector-kerberos</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.propolis</groupId>
      <artifactId>connector-readers</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-standalone-metastore-common</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.thrift</groupId>
      <artifactId>libthrift</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.thrift</groupId>
      <artifactId>libfb303</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
      <version>0.31.0</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.15.0</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>

    <dependency>
      <groupId>dev.propolis</groupId>
      <artifactId>connector-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <artifactSet>
            <includes>
              <include>org.apache.hive:hive-standalone-metastore-common</include>
              <include>org.apache.thrift:*</include>
            </includes>
          </artifactSet>
          <filters combine.children="append">
            <!-- Only the blocking client. minimizeJar would keep the generated server too. -->
            <filter>
              <artifact>org.apache.hive:hive-standalone-metastore-common</artifact>
              <includes>
                <include>org/apache/hadoop/hive/metastore/api/*</include>
                <include>org/apache/hadoop/hive/metastore/utils/StringUtils*</include>
                <include>META-INF/LICENSE</include>
                <include>META-INF/NOTICE</include>
              </includes>
              <excludes>
                <exclude>**/ThriftHiveMetastore$Async*</exclude>
                <exclude>**/ThriftHiveMetastore$Processor*</exclude>
              </excludes>
            </filter>
          </filters>
          <!-- A pattern also rewrites string constants, so none may match a Hive format or SerDe. -->
          <relocations>
            <relocation>
              <pattern>org.apache.thrift.</pattern>
              <shadedPattern>dev.propolis.shaded.thrift.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>com.facebook.fb303.</pattern>
              <shadedPattern>dev.propolis.shaded.fb303.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.apache.hadoop.hive.metastore.</pattern>
              <shadedPattern>dev.propolis.shaded.metastore.</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
