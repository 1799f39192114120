package org.example.plain;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.check.Check;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.SyncResult;
import java.nio.file.Path;

/** Takes a metastore's URI and principal, a keytab and a krb5.conf. */
final class SalesQuality {
  private SalesQuality() {}

  static void main(String[] arguments) {
    String uri = arguments[0];
    String principal = arguments[1];
    Path keytab = Path.of(arguments[2]);
    Path krb5Conf = Path.of(arguments[3]);

    Kerberos kerberos =
        Kerberos.builder().servicePrincipal(principal).keytab(keytab).krb5Conf(krb5Conf).build();

    try (HiveConnection hive = HiveConnection.builder(uri).kerberos(kerberos).open()) {
      Datastore sales = hive.datastore("sales");

      SyncResult sync = sales.sync().run();
      ProfileResult profile = sales.profile().tables("orders").run();
      ScanResult scan =
          sales
              .scan()
              .checks(Check.notNull("orders", "order_id"), Check.unique("orders", "order_id"))
              .where("day >= '2026-03-01'")
              .run();

      sync.containers().forEach(table -> IO.println("Found " + table.name()));
      IO.println("Total " + profile.tables().getFirst().field("total").sum());
      scan.anomalies().forEach(anomaly -> IO.println(anomaly.message()));
    }
  }
}
