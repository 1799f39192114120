package org.example;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.Json;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.spark.SparkRunner;
import dev.propolis.store.sql.SqlStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/**
 * A user's Spark application. It prints each result of the cluster, and then that of the driver.
 */
public final class QualityJob {
  private QualityJob() {}

  public static void main(String[] arguments) throws IOException {
    Kerberos kerberos =
        Kerberos.builder()
            .servicePrincipal(arguments[1])
            .keytab(Path.of(arguments[2]))
            .krb5Conf(Path.of(arguments[3]))
            .build();
    Path checks = Path.of("checks.yaml");
    try (SparkSession spark = SparkSession.builder().getOrCreate();
        HiveConnection hive =
            HiveConnection.builder(arguments[0])
                .kerberos(kerberos)
                .hadoopConf(Path.of(arguments[4]))
                .open();
        SqlStore store = SqlStore.inDirectory(Path.of("state"))) {
      Datastore sales = hive.datastore("sales");

      SparkRunner cluster = SparkRunner.of(spark);
      ProfileResult profile = sales.profile().on(cluster).run();
      ScanResult scan = sales.scan().checks(checks).on(cluster).run();
      RunResult night = sales.nightly(store).checks(checks).on(cluster).run();

      Stream.of(
              profile, sales.profile().run(), scan, sales.scan().checks(checks).run(), night.scan())
          .forEach(result ->
              System.out.println(Json.write(result).replaceAll("\"bytesRead\":\\d+", "")));
    }
  }
}
