<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>connector-spark</artifactId>
  <description>Runs profiles and scans on a Spark cluster.</description>

  <properties>
    <maven.compiler.release>${embedded.release}</maven.compiler.release>
    <module.name>dev.propolis.spark</module.name>
    <spark.version>4.3.0</spark.version>
    <!-- What spark-submit would add. -->
    <test.flags>
      --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED
      --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
      --add-opens=java.base/jdk.internal.ref=ALL-UNNAMED -Dtest.log.level=off
    </test.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.propolis</groupId>
      <artifactId>connector-core</artifactId>
    </dependency>
    <!-- For the bundle, so that one jar is enough for a nightly run too. -->
    <dependency>
      <groupId>dev.propolis</groupId>
      <artifactId>connector-store</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.propolis</groupId>
      <artifactId>connector-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.propolis</groupId>
      <artifactId>connector-s3</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
      <!-- No table is read through Spark, and the testkit brings others. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.orc</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.parquet</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <bundle>${project.build.directory}/${project.build.finalName}-bundle.jar</bundle>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <shadedArtifactAttached>true</shadedArtifactAttached>
          <shadedClassifierName>bundle</shadedClassifierName>
          <artifactSet>
            <!-- Spark has these, and native code cannot be relocated. -->
            <excludes>
              <exclude>org.apache.hadoop:*</exclude>
              <exclude>org.slf4j:*</exclude>
              <exclude>commons-logging:*</exclude>
              <exclude>org.xerial.snappy:*</exclude>
              <exclude>com.github.luben:*</exclude>
              <exclude>at.yawk.lz4:*</exclude>
              <exclude>com.google.code.findbugs:*</exclude>
              <exclude>org.checkerframework:*</exclude>
            </excludes>
          </artifactSet>
          <filters combine.children="append">
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>**/module-info.class</exclude>
              </excludes>
            </filter>
          </filters>
          <relocations>
            <relocation>
              <pattern>org.apache.commons.lang3.</pattern>
              <shadedPattern>dev.propolis.shaded.commons.lang3.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.apache.commons.text.</pattern>
              <shadedPattern>dev.propolis.shaded.commons.text.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.apache.kerby.</pattern>
              <shadedPattern>dev.propolis.shaded.kerby.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.objectweb.asm.</pattern>
              <shadedPattern>dev.propolis.shaded.asm.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.snakeyaml.engine.</pattern>
              <shadedPattern>dev.propolis.shaded.snakeyaml.</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
