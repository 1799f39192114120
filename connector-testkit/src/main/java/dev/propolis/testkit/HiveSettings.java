package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The {@code hive-site.xml} of the child JVM that runs HiveServer2. */
final class HiveSettings {
  /** Where this metastore differs from one that has no query engine beside it. */
  static final List<String> FOR_METASTORE =
      List.of(
          "datanucleus.schema.autoCreateAll=false",
          "metastore.expression.proxy="
              + "org.apache.hadoop.hive.ql.optimizer.ppr.PartitionExpressionForMetastore");

  private static final String FIXED =
      """
      # Clients use FrontEnds, so the server's own port may be any.
      hive.server2.thrift.port=0
      hive.server2.thrift.bind.host=127.0.0.1
      hive.server2.webui.port=0
      tez.am.tez-ui.webservice.enable=false

      # ACID for every client.
      hive.support.concurrency=true
      hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager

      # Tez in this JVM.
      hive.execution.engine=tez
      tez.local.mode=true
      tez.local.mode.without.network=true
      tez.ignore.lib.uris=true
      tez.runtime.optimize.local.fetch=true
      tez.runtime.io.sort.mb=16
      tez.am.task.max.failed.attempts=1
      hive.tez.container.size=512
      hive.server2.tez.initialize.default.sessions=false

      # Less background work.
      hive.notification.event.poll.interval=0s
      hive.server2.materializedviews.registry.impl=DUMMY
      hive.server2.enable.doAs=false
      hive.server2.logging.operation.enabled=false
      hive.scheduled.queries.executor.enabled=false
      hive.query.results.cache.enabled=false
      hive.stats.column.autogather=false

      # A failed query is not run again, but a failed plan is, or its message would be lost.
      hive.query.reexecution.strategies=recompile_without_cbo

      hive.metastore.event.db.notification.api.auth=false
      hive.metastore.disallow.incompatible.col.type.changes=false
      hive.security.authorization.enabled=true
      hive.security.authenticator.manager=\
      org.apache.hadoop.hive.ql.security.SessionStateUserAuthenticator
      """;

  private static final List<String> FOLDERS =
      List.of(
          "hive.exec.scratchdir",
          "hive.exec.local.scratchdir",
          "hive.downloaded.resources.dir",
          "hive.user.install.directory",
          "hadoop.tmp.dir",
          "tez.staging-dir");

  private HiveSettings() {}

  static Map<String, String> of(int metastorePort, List<String> extras) {
    Map<String, String> settings =
        SiteFiles.parse(
            FIXED.lines().filter(line -> !line.isEmpty() && !line.startsWith("#")).toList());
    settings.put("hive.metastore.uris", "thrift://" + Ports.ADDRESS + ":" + metastorePort);
    settings.put("hive.metastore.warehouse.dir", "file:" + Path.of("warehouse").toAbsolutePath());
    FOLDERS.forEach(key -> settings.put(key, Path.of("work", key).toAbsolutePath().toString()));
    settings.putAll(OfflineFileSystem.settings());
    settings.put("hive.query.lifetime.hooks", TezRepair.Hook.class.getName());
    settings.put("hive.security.authorization.manager", DenyingAuthorizer.Factory.class.getName());
    settings.put("hive.server2.custom.authentication.class", PasswordCheck.class.getName());
    settings.putAll(SiteFiles.parse(extras));
    return settings;
  }
}
