package dev.propolis.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;

/** A metastore process that is listening on {@code port}. */
record MetastoreServer(ChildJvm jvm, int port) {
  private static final int PORT_ATTEMPTS = 5;
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  static MetastoreServer start() {
    return start(MetastoreServer::freePort);
  }

  /** Another process may take a free port before the child binds it; the next is then tried. */
  static MetastoreServer start(IntSupplier ports) {
    List<Path> jars = classpath().resolve();
    for (int attempt = 1; ; attempt++) {
      int port = ports.getAsInt();
      ChildJvm jvm =
          ChildJvm.start(
              List.of(MetastoreMain.class, OfflineFileSystem.class),
              jars,
              List.of(Integer.toString(port)));
      try {
        jvm.awaitOutput(MetastoreMain.READY, START_LIMIT);
        return new MetastoreServer(jvm, port);
      } catch (RuntimeException e) {
        boolean portTaken = jvm.log().contains("Could not create ServerSocket");
        jvm.close();
        if (!portTaken || attempt == PORT_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot find a free port on loopback", e);
    }
  }

  private static MavenClasspath classpath() {
    return new MavenClasspath()
        .add(
            "org.apache.hive:hive-standalone-metastore-server:4.0.1",
            // Replaced below.
            "org.apache.hadoop:*",
            "org.apache.derby:*",
            "org.slf4j:*",
            "org.apache.logging.log4j:log4j-slf4j-impl",
            // Tools and features that this server never runs.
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
            "io.netty:*")
        // The version that writes the fixtures, so that it is downloaded once.
        .add("org.apache.hadoop:hadoop-client-api:3.5.0")
        .add("org.apache.hadoop:hadoop-client-runtime:3.5.0")
        .add("org.apache.hadoop:hadoop-hdfs:3.5.0", "*:*")
        .add("org.apache.derby:derby:10.14.2.0")
        .add("org.slf4j:slf4j-api:1.7.36")
        .add("org.slf4j:slf4j-simple:1.7.36")
        .add("com.google.code.gson:gson:2.9.0")
        .add("commons-cli:commons-cli:1.2")
        .add("commons-collections:commons-collections:3.2.2");
  }
}
