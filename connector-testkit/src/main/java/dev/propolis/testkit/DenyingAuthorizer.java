package dev.propolis.testkit;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAccessControlException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizerFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzSessionContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveMetastoreClientFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.security.authorization.plugin.fallback.FallbackHiveAuthorizer;

/** Allows everything but queries that read a denied table, which it refuses in Ranger's words. */
final class DenyingAuthorizer extends FallbackHiveAuthorizer {
  private static final Set<String> DENIED = ConcurrentHashMap.newKeySet();

  private final HiveAuthenticationProvider user;

  private DenyingAuthorizer(
      HiveConf conf, HiveAuthenticationProvider user, HiveAuthzSessionContext context) {
    super(conf, user, context);
    this.user = user;
  }

  static void deny(String database, String table) {
    DENIED.add(resource(database, table));
  }

  private static String resource(String database, String table) {
    return (database + "/" + table).toLowerCase(Locale.ROOT);
  }

  @Override
  public void checkPrivileges(
      HiveOperationType operation,
      List<HivePrivilegeObject> inputs,
      List<HivePrivilegeObject> outputs,
      HiveAuthzContext context)
      throws HiveAccessControlException {
    if (operation != HiveOperationType.QUERY) {
      return;
    }
    for (HivePrivilegeObject input : inputs) {
      String resource = resource(input.getDbname(), input.getObjectName());
      if (DENIED.contains(resource)) {
        throw new HiveAccessControlException(
            "Permission denied: user [%s] does not have [SELECT] privilege on [%s/*]"
                .formatted(user.getUserName(), resource));
      }
    }
  }

  /** The inherited policy would restrict {@code SET} and some functions. */
  @Override
  public void applyAuthorizationConfigPolicy(HiveConf conf) {}

  static final class Factory implements HiveAuthorizerFactory {
    @Override
    public HiveAuthorizer createHiveAuthorizer(
        HiveMetastoreClientFactory clients,
        HiveConf conf,
        HiveAuthenticationProvider user,
        HiveAuthzSessionContext context) {
      return new DenyingAuthorizer(conf, user, context);
    }
  }
}
