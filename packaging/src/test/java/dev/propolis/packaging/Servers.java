package dev.propolis.packaging;

import dev.propolis.HiveConnection;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.testkit.Protection;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestHdfs;
import dev.propolis.testkit.TestKdc;
import dev.propolis.testkit.TestMetastore;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * A Kerberized metastore and HDFS with a table of orders, which all tests share. They end with the
 * JVM.
 */
final class Servers {
  static final TestKdc KDC = TestKdc.start("PACKAGED.TEST");
  private static final CompletableFuture<TestHdfs> STARTING =
      CompletableFuture.supplyAsync(TestHdfs.builder().kerberos(KDC, Protection.PRIVACY)::start);
  static final TestMetastore METASTORE =
      TestMetastore.builder().kerberos(KDC, Protection.PRIVACY).restartable().start();
  static final TestHdfs HDFS = STARTING.join();
  static final Path KEYTAB = KDC.addPrincipal("alice");
  static final String CHECKS = "- {rule_type: unique, container: orders, fields: [order_id]}\n";

  static {
    METASTORE
        .createDatabase("sales", HDFS, HDFS.uri() + "/sales.db")
        .table("orders", "order_id bigint, total decimal(10,2)")
        .partitionedBy("day date")
        .row(1, "9.99", "2026-03-01")
        .row(1, "5.00", "2026-03-02")
        .create()
        .partition("2026-03-03")
        .storedAs(TableFormat.ORC)
        .row(2, "0.01")
        .create();
  }

  private Servers() {}

  /** The metastore's URI and principal, a keytab and a krb5.conf. */
  static List<String> settings() {
    return List.of(
        METASTORE.uri(),
        METASTORE.servicePrincipal(),
        KEYTAB.toString(),
        KDC.krb5Conf().toString());
  }

  /** The same, each after its option. */
  static List<String> settings(String... options) {
    return IntStream.range(0, options.length)
        .mapToObj(i -> options[i] + "=" + settings().get(i))
        .toList();
  }

  static HiveConnection.Builder connection() {
    return HiveConnection.builder(METASTORE.uri())
        .kerberos(
            Kerberos.builder()
                .servicePrincipal(METASTORE.servicePrincipal())
                .keytab(KEYTAB)
                .krb5Conf(KDC.krb5Conf())
                .build());
  }
}
