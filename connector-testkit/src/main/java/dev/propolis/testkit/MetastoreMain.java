package dev.propolis.testkit;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;

/** Runs Hive's metastore in the child JVM. Only the child has the server's classes. */
final class MetastoreMain {
  static final String HOST = "127.0.0.1";
  static final String READY = "The test metastore is ready";

  private static final String HIVE = "org.apache.hadoop.hive.metastore.";
  private static final String REMOTE_SCHEMES =
      "hdfs webhdfs swebhdfs viewfs har ofs o3fs s3 s3a s3n gs abfs abfss adl wasb wasbs oss"
          + " ftp sftp http https";

  private MetastoreMain() {}

  /** Takes the port to listen on. */
  public static void main(String[] args) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
    // With a hosts file, even a missing one, the JVM never asks a name server.
    System.setProperty("jdk.net.hosts.file", "no-hosts");

    Class<?> metastore = Class.forName(HIVE + "HiveMetaStore");
    int port = Integer.parseInt(args[0]);
    new Thread(() -> serve(metastore, port), "metastore").start();
    removeAcidValidation(awaitBoundServer(metastore));
    System.out.println(READY);
  }

  /** Unlike Hive's main method, this entry point starts no housekeeping threads. */
  private static void serve(Class<?> metastore, int port) {
    try {
      metastore
          .getMethod("startMetaStore", int.class, HadoopThriftAuthBridge.class, Configuration.class)
          .invoke(null, port, HadoopThriftAuthBridge.getBridge(), configuration());
    } catch (InvocationTargetException e) {
      ChildMain.fail(e.getTargetException());
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      ChildMain.fail(e);
    }
  }

  private static Configuration configuration() {
    Configuration conf = MetastoreConf.newMetastoreConf();
    conf.set("metastore.thrift.bind.host", HOST);
    conf.set("metastore.server.min.threads", "4");
    conf.set("metastore.warehouse.dir", "file:" + Path.of("warehouse").toAbsolutePath());
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("metastore.schema.verification", "false");
    // The default is a class of the query engine.
    conf.set("metastore.expression.proxy", HIVE + "DefaultPartitionExpressionProxy");
    conf.set("metastore.stats.autogather", "false");
    // The default transformer makes managed tables external. An empty value would select it.
    conf.set("metastore.metadata.transformer.class", " ");
    for (String scheme : REMOTE_SCHEMES.split(" ", -1)) {
      conf.set("fs." + scheme + ".impl", OfflineFileSystem.class.getName());
    }
    return conf;
  }

  /** Hive assigns this field once it owns the port. */
  private static Object awaitBoundServer(Class<?> metastore) throws Exception {
    Field server = field(metastore, "thriftServer");
    while (server.get(null) == null) {
      Thread.sleep(10);
    }
    return server.get(null);
  }

  /**
   * Hive always installs a listener that rewrites the ACID parameters, and that refuses a full ACID
   * table unless it can load the ORC classes of the 80 MB query engine. No setting turns it off.
   */
  private static void removeAcidValidation(Object server) throws ReflectiveOperationException {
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
