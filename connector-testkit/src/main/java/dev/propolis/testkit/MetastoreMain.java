package dev.propolis.testkit;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;

/**
 * Runs Hive's metastore in the child JVM. Its classes differ between versions, so they are reached
 * by reflection.
 */
final class MetastoreMain implements ChildCommands {
  private static final String HIVE = "org.apache.hadoop.hive.metastore.";

  private final HiveVersion version;
  private final List<String> settings;

  private MetastoreMain(HiveVersion version, List<String> settings) {
    this.version = version;
    this.settings = settings;
  }

  /** Takes the version, the port for fixtures, and then settings as {@code key=value}. */
  public static void main(String[] args) throws Exception {
    List<String> settings = List.of(args).subList(2, args.length);
    SiteFiles.install(settings);
    MetastoreMain main = start(HiveVersion.valueOf(args[0]), Integer.parseInt(args[1]), settings);
    if (main.version == HiveVersion.V4_0) {
      removeAcidValidation();
    }
    ChildMain.obey(main);
  }

  /** Returns once {@code port} is served, without Kerberos whatever the settings say. */
  static MetastoreMain start(HiveVersion version, int port, List<String> settings)
      throws Exception {
    MetastoreMain main = new MetastoreMain(version, settings);
    Configuration plain = main.configuration();
    plain.set("hive.metastore.sasl.enabled", "false");
    main.serve(port, plain);
    return main;
  }

  /** The only command is to serve one more port. */
  @Override
  public String run(String name, List<String> arguments) throws Exception {
    serve(Integer.parseInt(arguments.get(0)), configuration());
    return "";
  }

  private void serve(int port, Configuration conf) throws Exception {
    FutureTask<Object> serving = new FutureTask<>(() -> serveForever(port, conf));
    Thread thread = new Thread(serving, "metastore-" + port);
    thread.start();
    while (!isAccepting(thread)) {
      if (serving.isDone()) {
        throw new IllegalStateException("The server stopped: " + serving.get());
      }
      Thread.sleep(10);
    }
  }

  /** Connecting would not tell our server from another process that has taken the port. */
  private static boolean isAccepting(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(frame ->
            frame.getClassName().equals("java.net.ServerSocket")
                && frame.getMethodName().equals("accept"));
  }

  /** Unlike Hive's main method, this entry point starts no housekeeping threads. */
  private Object serveForever(int port, Configuration conf) throws ReflectiveOperationException {
    Method bridge =
        version == HiveVersion.V2_3
            ? Class.forName("org.apache.hadoop.hive.shims.ShimLoader")
                .getMethod("getHadoopThriftAuthBridge")
            : Class.forName(HIVE + "security.HadoopThriftAuthBridge").getMethod("getBridge");
    try {
      return Class.forName(HIVE + "HiveMetaStore")
          .getMethod("startMetaStore", int.class, bridge.getReturnType(), conf.getClass())
          .invoke(null, port, bridge.invoke(null), conf);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(e.getTargetException());
    }
  }

  /** The names that start with "hive." are understood by every version. */
  private Configuration configuration() throws ReflectiveOperationException {
    Configuration conf;
    if (version == HiveVersion.V2_3) {
      conf =
          Class.forName("org.apache.hadoop.hive.conf.HiveConf")
              .asSubclass(Configuration.class)
              .getConstructor()
              .newInstance();
    } else {
      conf =
          (Configuration)
              Class.forName(HIVE + "conf.MetastoreConf").getMethod("newMetastoreConf").invoke(null);
      // The default is a class of the query engine.
      conf.set("metastore.expression.proxy", HIVE + "DefaultPartitionExpressionProxy");
      conf.set("metastore.task.threads.always", HIVE + "events.EventCleanerTask");
    }
    conf.set("metastore.thrift.bind.host", Ports.ADDRESS);
    conf.set("hive.metastore.server.min.threads", "4");
    conf.set("hive.metastore.warehouse.dir", "file:" + Path.of("warehouse").toAbsolutePath());
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("hive.metastore.schema.verification", "false");
    conf.set("hive.stats.autogather", "false");
    // The default transformer makes managed tables external. An empty value would select it.
    conf.set("metastore.metadata.transformer.class", " ");
    OfflineFileSystem.settings().forEach(conf::set);
    // Hive 2 lays its own defaults over core-site.xml.
    SiteFiles.parse(settings).forEach(conf::set);
    return conf;
  }

  /**
   * Hive always installs a listener that rewrites the ACID parameters, and that refuses a full ACID
   * table unless it can load the ORC classes of the 80 MB query engine. No setting turns it off.
   */
  private static void removeAcidValidation() throws ReflectiveOperationException {
    Object server = field(Class.forName(HIVE + "HiveMetaStore"), "thriftServer").get(null);
    Method getHandler = server.getClass().getMethod("getHandler");
    getHandler.setAccessible(true);
    Object proxy = Proxy.getInvocationHandler(getHandler.invoke(server));
    Object handler =
        field(Class.forName(HIVE + "AbstractHMSHandlerProxy"), "baseHandler").get(proxy);
    ((List<?>) field(handler.getClass(), "preListeners").get(handler)).clear();
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
