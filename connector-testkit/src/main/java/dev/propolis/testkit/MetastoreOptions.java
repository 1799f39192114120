package dev.propolis.testkit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What sets one test metastore apart from another. */
record MetastoreOptions(
    HiveVersion version, @Nullable Kerberos kerberos, int partitionRequestLimit, boolean isOnDisk) {
  static final int NO_LIMIT = -1;
  static final MetastoreOptions DEFAULT =
      new MetastoreOptions(HiveVersion.V4_0, null, NO_LIMIT, false);

  /** Returns the server's settings for these options, as {@code key=value}. */
  List<String> settings() {
    List<String> settings = new ArrayList<>();
    settings.add("hive.metastore.limit.partition.request=" + partitionRequestLimit);
    if (isOnDisk) {
      // With the default of ten, Hive can deadlock when all its clients come back at once.
      settings.add("datanucleus.connectionPool.maxPoolSize=64");
      settings.add("javax.jdo.option.ConnectionURL=jdbc:derby:metastore;create=true");
    }
    if (kerberos != null) {
      settings.addAll(
          kerberos.settings(
              "hadoop.rpc.protection=" + kerberos.protectionSetting(),
              "hive.metastore.sasl.enabled=true",
              "hive.metastore.kerberos.principal=" + kerberos.principal("hive"),
              "hive.metastore.kerberos.keytab.file=" + kerberos.keytab("hive")));
    }
    return settings;
  }
}
