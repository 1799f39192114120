package dev.propolis;

import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.TableProfile;
import dev.propolis.testkit.Protection;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHdfs;
import dev.propolis.testkit.TestKdc;
import dev.propolis.testkit.TestMetastore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A realm with a Kerberized metastore and HDFS. Two are shared by all tests, and end with the JVM.
 */
record Cluster(TestKdc kdc, TestMetastore metastore, TestHdfs hdfs, Path keytab) {
  /** Both clusters use this name, for different NameNodes. */
  static final String NAMESERVICE = "warehouse";

  static final Duration SHORT_TICKETS = Duration.ofSeconds(5);

  private static final AtomicInteger DATABASES = new AtomicInteger();
  private static Cluster a;
  private static Cluster b;

  static synchronized Cluster a() {
    a = a != null ? a : start(TestKdc.start("A.TEST"), Protection.AUTHENTICATION);
    return a;
  }

  /** Encrypts all traffic, and has tickets that last seconds. */
  static synchronized Cluster b() {
    b = b != null ? b : start(TestKdc.start("B.TEST", SHORT_TICKETS), Protection.PRIVACY);
    return b;
  }

  private static Cluster start(TestKdc kdc, Protection protection) {
    return new Cluster(
        kdc,
        TestMetastore.builder().kerberos(kdc, protection).start(),
        TestHdfs.builder().kerberos(kdc, protection).nameservice(NAMESERVICE).start(),
        kdc.addPrincipal("alice"));
  }

  TestDatabase createDatabase() {
    String name = "sales_" + DATABASES.incrementAndGet();
    return metastore.createDatabase(name, hdfs, hdfs.uri() + "/warehouse/" + name + ".db");
  }

  Kerberos.Builder identity() {
    return Kerberos.builder()
        .servicePrincipal(metastore.servicePrincipal())
        .keytab(keytab)
        .krb5Conf(kdc.krb5Conf());
  }

  HiveConnection.Builder builder() {
    return HiveConnection.builder(metastore.uri())
        .kerberos(identity().build())
        .hadoopConf(hdfs.confDirectory());
  }

  /** The sum of the column {@code id}, or else the table's problem. */
  static Object sumOfIds(HiveConnection hive, TestDatabase db, String table) {
    TableProfile profile = hive.datastore(db.name()).profile().tables(table).run().tables().get(0);
    return profile.problem() != null ? profile.problem() : profile.field("id").sum();
  }
}
