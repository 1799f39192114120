package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.List;

/** The classpath of each server. */
final class ServerJars {
  /** The version that writes the fixtures, so that it is downloaded once. */
  private static final String HADOOP = "3.5.0";

  private static final String[] UNWANTED_BY_METASTORES = {
    // Replaced by other versions.
    "org.apache.hadoop:*",
    "org.apache.derby:*",
    "org.slf4j:*",
    "org.apache.logging.log4j:log4j-slf4j-impl",
    // Tools and features that these servers never run.
    "jdk.tools:*",
    "ant-contrib:*",
    "com.github.spotbugs:*",
    "sqlline:*",
    "jline:*",
    "org.apache.yetus:*",
    "org.apache.orc:*",
    "org.pac4j:*",
    "com.nimbusds:*",
    "io.grpc:*",
    "io.netty:*",
    "org.apache.hbase:*",
    "co.cask.tephra:*",
    "org.apache.logging.log4j:log4j-web"
  };

  private ServerJars() {}

  static List<Path> kdc() {
    return withLogging(
        new MavenClasspath().add("org.apache.kerby:kerb-simplekdc:2.1.2", "org.slf4j:*"));
  }

  static List<Path> hdfs() {
    return withHadoop(
        new MavenClasspath().add("org.apache.hadoop:hadoop-client-minicluster:" + HADOOP));
  }

  static List<Path> s3() {
    return new MavenClasspath()
        .add("org.gaul:s3proxy:2.6.0", "ch.qos.logback:*")
        .add("org.slf4j:slf4j-simple:2.0.16")
        .resolve();
  }

  static List<Path> metastore(HiveVersion version) {
    MavenClasspath jars = new MavenClasspath();
    switch (version) {
      case V2_3 ->
          jars.add("org.apache.hive:hive-metastore:2.3.10", UNWANTED_BY_METASTORES)
              // This version's only expression proxy is in the query engine.
              .add("org.apache.hive:hive-exec:jar:core:2.3.10", "*:*")
              .add("org.apache.logging.log4j:log4j-core:2.17.2")
              .add("com.lmax:disruptor:3.4.4");
      case V3_1 ->
          jars.add("org.apache.hive:hive-standalone-metastore:3.1.3", UNWANTED_BY_METASTORES);
      case V4_0 ->
          jars.add("org.apache.hive:hive-standalone-metastore-server:4.0.1", UNWANTED_BY_METASTORES)
              .add("org.apache.hadoop:hadoop-hdfs:" + HADOOP, "*:*")
              .add("com.google.code.gson:gson:2.9.0");
    }
    return withHadoop(
        jars.add("org.apache.derby:derby:10.14.2.0")
            .add("commons-cli:commons-cli:1.2")
            .add("commons-collections:commons-collections:3.2.2"));
  }

  private static List<Path> withHadoop(MavenClasspath jars) {
    return withLogging(
        jars.add("org.apache.hadoop:hadoop-client-api:" + HADOOP)
            .add("org.apache.hadoop:hadoop-client-runtime:" + HADOOP));
  }

  private static List<Path> withLogging(MavenClasspath jars) {
    return jars.add("org.slf4j:slf4j-api:1.7.36").add("org.slf4j:slf4j-simple:1.7.36").resolve();
  }
}
