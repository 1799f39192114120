package dev.propolis.spark;

import static dev.propolis.spark.LocalCluster.RUNNER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.Profile;
import dev.propolis.Run;
import dev.propolis.Running;
import dev.propolis.Scan;
import dev.propolis.check.Check;
import dev.propolis.result.CheckResult;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.store.sql.SqlStore;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * A cluster gives what one machine gives, whose results other tests hold against DuckDB and Hive.
 */
@ExtendWith(LocalCluster.class)
class SameResultsTest {
  private static final LocalDate TODAY = LocalDate.of(2026, 3, 5);

  private static Sales tables;
  private static HiveConnection hive;
  private static Datastore sales;

  @BeforeAll
  static void open() {
    tables = new Sales();
    hive = HiveConnection.builder(tables.db.metastore().uri()).allowLocalFiles().open();
    sales = hive.datastore(tables.db.name());
  }

  @AfterAll
  static void close() {
    hive.close();
  }

  static void assertSame(Object onSpark, Object local) {
    assertThat(onSpark)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*bytesRead")
        .isEqualTo(local);
  }

  @Test
  void everyRuleGivesTheSameVerdictsAndRows() throws IOException {
    Scan scan = sales.scan().checks(Sales.checks()).asOf(TODAY);

    ScanResult result = scan.on(RUNNER).run();

    assertSame(result, scan.run());
    List<CheckResult> checks =
        result.tables().stream().flatMap(table -> table.checks().stream()).toList();
    assertThat(checks)
        .filteredOn(check -> check.problem() != null)
        .allSatisfy(check -> assertThat(check.message()).contains("needs history"));
    assertThat(checks)
        .filteredOn(check -> check.status() == CheckResult.Status.FAILED)
        .extracting(CheckResult::id)
        .contains(
            "whole", "per_status", "known_per_status", "median_per_status", "all_changes", "nobody")
        .hasSizeGreaterThan(35);
  }

  @Test
  void profileIsTheSameAndCountsEachRowOnce() {
    Profile profile = sales.profile().tables("orders*").where("quantity > 0").correlations();

    Running<ProfileResult> running = profile.on(RUNNER).start();
    Running<ProfileResult> local = profile.start();

    assertThat(running.future().join())
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> Math.abs(a - b) <= 1e-9 * Math.abs(b), Double.class)
        .isEqualTo(local.future().join());
    assertThat(running.progress()).isEqualTo(local.progress());
  }

  @Test
  @Tag("full")
  void inferenceIsTheSame() {
    Profile profile = sales.profile().tables("orders");

    assertThat(profile.on(RUNNER).infer(4).run().yaml())
        .contains("notNull")
        .isEqualTo(profile.infer(4).run().yaml());
  }

  @Test
  void nightlyRunReadsOnlyWhatChangedAndSharesItsStates(@TempDir Path here, @TempDir Path there)
      throws IOException {
    // The rounds of a quantile are slow on two cores, and go the same way as in a scan.
    List<Check> checks =
        Sales.checks().stream().filter(check -> !check.rule().equals("statistic")).toList();
    try (SqlStore localStore = SqlStore.inDirectory(here);
        SqlStore sparkStore = SqlStore.inDirectory(there)) {
      Run local = sales.nightly(localStore).tables("orders").checks(checks).asOf(TODAY);
      Run spark = sales.nightly(sparkStore).tables("orders").checks(checks).asOf(TODAY);
      RunResult first = spark.on(RUNNER).run();
      RunResult expected = local.run();
      assertSame(
          List.of(first.profile(), first.scan()), List.of(expected.profile(), expected.scan()));
      assertThat(first.scan().tables().get(0).checks())
          .extracting(CheckResult::problem)
          .containsOnlyNulls();
      assertThat(spark.run().costs().get(0).filesRead())
          .as("without Spark, on its states")
          .isZero();

      tables.orders.insert(Sales.rows(new Random(5), Sales.DAYS));
      RunResult second = spark.withoutScan().on(RUNNER).run();

      assertThat(second.costs().get(0).filesRead()).isEqualTo(1);
      assertSame(second.profile(), local.withoutScan().run().profile());
    }
  }

  @Test
  @Tag("full")
  void viewsAreReadOnTheDriverAndCanBeReferredTo() {
    TestHiveServer server = TestHiveServer.shared();
    TestDatabase db = server.metastore().createDatabase();
    db.table("orders", "id int").row(1).row(2).row(3).row(3).create();
    server.execute(
        "CREATE VIEW %1$s.shifted AS SELECT id + 1 AS id FROM %1$s.orders".formatted(db.name()));
    try (HiveConnection both =
        HiveConnection.builder(server.metastore().uri())
            .allowLocalFiles()
            .hiveServer2(server.url())
            .open()) {
      Scan scan =
          both.datastore(db.name())
              .scan()
              .checks(
                  Check.existsIn("orders", "id", "shifted", "id"),
                  Check.of("dataDiff", "orders").property("ref_container_name", "shifted"),
                  Check.existsIn("shifted", "id", "orders", "id"));

      ScanResult result = scan.on(RUNNER).run();

      assertSame(result, scan.run());
      assertThat(result.tables().stream().flatMap(table -> table.checks().stream()))
          .extracting(CheckResult::failedCount)
          .containsExactly(1L, 4L, 2L);
    }
  }
}
