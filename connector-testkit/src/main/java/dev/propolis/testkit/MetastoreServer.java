package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** A metastore process that is listening on {@code port}, which never asks for Kerberos. */
record MetastoreServer(ChildJvm jvm, int port) {
  private static final List<Class<?>> CLASSES =
      List.of(MetastoreMain.class, HiveVersion.class, OfflineFileSystem.class, SiteFiles.class);

  static MetastoreServer start(MetastoreOptions options, IntSupplier ports) {
    List<Path> jars = ServerJars.metastore(options.version());
    return Ports.startOnOneOf(
        ports,
        port -> {
          List<String> arguments =
              new ArrayList<>(List.of(options.version().name(), Integer.toString(port)));
          arguments.addAll(options.settings());
          return new MetastoreServer(ChildJvm.start(CLASSES, jars, arguments).awaitReady(), port);
        });
  }

  /** Starts one more Thrift server, Kerberized if the options say so, and returns its port. */
  int serveAnotherPort() {
    return Ports.startOnOneOf(
        Ports::free,
        another -> {
          jvm.ask("serve", Integer.toString(another));
          return another;
        });
  }
}
