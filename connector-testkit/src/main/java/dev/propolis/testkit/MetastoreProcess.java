package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** A metastore in a child JVM. */
final class MetastoreProcess implements MetastoreServer {
  private static final List<Class<?>> CLASSES =
      List.of(MetastoreMain.class, HiveVersion.class, OfflineFileSystem.class, SiteFiles.class);

  private final int port;
  private final List<Integer> otherPorts = new ArrayList<>();
  private volatile ChildJvm jvm;

  MetastoreProcess(ChildJvm jvm, int port) {
    this.jvm = jvm;
    this.port = port;
  }

  static MetastoreProcess start(MetastoreOptions options, IntSupplier ports) {
    List<Path> jars = ServerJars.metastore(options.version());
    return Ports.startOnOneOf(
        ports,
        port -> {
          List<String> arguments =
              new ArrayList<>(List.of(options.version().name(), Integer.toString(port)));
          arguments.addAll(options.settings());
          return new MetastoreProcess(ChildJvm.start(CLASSES, jars, arguments).awaitReady(), port);
        });
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public Path directory() {
    return jvm.directory();
  }

  @Override
  public synchronized int serveAnotherPort() {
    otherPorts.add(Ports.startOnOneOf(Ports::free, this::serve));
    return otherPorts.get(otherPorts.size() - 1);
  }

  private int serve(int another) {
    jvm.ask("serve", Integer.toString(another));
    return another;
  }

  @Override
  public synchronized void restart() {
    jvm = jvm.restarted();
    otherPorts.forEach(this::serve);
  }

  @Override
  public void close() {
    jvm.close();
  }
}
