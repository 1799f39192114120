package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.check.Check;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Json;
import dev.propolis.result.Plan;
import dev.propolis.result.Route;
import dev.propolis.result.ScanResult;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableScan;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Limits and plans, on both routes. */
@ExtendWith(MetastoreExtension.class)
class BoundedRunTest {
  private static final Check HAS_ID = Check.notNull("t", "id");
  private static TestHiveServer server;
  private static TestDatabase db;

  /** Months 8 to 12 of two years, each with 100 rows in groups of 30. */
  @BeforeAll
  static void createTable(TestHiveServer shared) {
    server = shared;
    db = server.metastore().createDatabase();
    db.table("t", "id int, text string")
        .partitionedBy("year string, month int")
        .rowsPerGroup(30)
        .rows(
            IntStream.range(0, 1000)
                .mapToObj(
                    id -> new Object[] {id, "row " + id, "" + (2025 + id / 500), 8 + id / 100 % 5})
                .toList())
        .create();
  }

  private static HiveConnection connect(Route route) {
    return HiveConnection.builder(route == Route.NATIVE ? server.metastore().uri() : server.url())
        .allowLocalFiles()
        .open();
  }

  @ParameterizedTest
  @EnumSource
  void latestPartitionsGoByValue(Route route) {
    try (HiveConnection hive = connect(route)) {
      Profile profile = hive.datastore(db.name()).profile().columns("id");
      assertThat(
              Stream.of(
                      profile.latestPartitions(3),
                      profile.latestPartitions(6),
                      profile.where("month < 10").latestPartitions(1),
                      profile.latestPartitions(10))
                  .map(job -> job.run().tables().get(0)))
          .extracting(
              table -> table.field("id").min(), TableProfile::rowCount, TableProfile::partial)
          .containsExactly(
              tuple(700L, 300L, true),
              tuple(400L, 600L, true),
              tuple(600L, 100L, true),
              tuple(0L, 1000L, false));
    }
  }

  @ParameterizedTest
  @EnumSource
  void recordsAreCountedAfterTheFilterAndTotalsAreNotJudged(Route route) {
    try (HiveConnection hive = connect(route)) {
      Scan scan =
          hive.datastore(db.name())
              .scan()
              .checks(
                  Check.minValue("t", "id", 802),
                  Check.rowCount("t", 0, 1000),
                  Check.unique("t", "id"))
              .where("id >= 800 AND id % 2 = 0 AND year = '2026'");
      ScanResult cut = scan.maxRecordsPerPartition(20).run();
      assertThat(cut.tables().get(0))
          .extracting(TableScan::rowCount, TableScan::partial)
          .containsExactly(40L, true);
      assertThat(cut.tables().get(0).checks())
          .extracting(CheckResult::status)
          .containsExactly(
              CheckResult.Status.FAILED,
              CheckResult.Status.UNASSERTED,
              CheckResult.Status.UNASSERTED);
      assertThat(cut.anomalies().get(0).records().get(0).values()).containsEntry("text", "row 800");
      assertThat(scan.maxRecordsPerPartition(50).run().tables().get(0))
          .extracting(TableScan::rowCount, TableScan::partial)
          .containsExactly(100L, false);
    }
  }

  @Test
  void planSaysWhatTheRunThenReads() {
    try (HiveConnection hive = connect(Route.NATIVE)) {
      Scan scan =
          hive.datastore(db.name()).scan().checks(HAS_ID).where("month = {{m}}").variable("m", 9);
      Plan plan = scan.explain();
      Plan.TablePlan table = plan.tables().get(0);
      TableScan run = scan.run().tables().get(0);
      assertThat(table.partitions()).containsExactly("year=2025/month=9", "year=2026/month=9");
      assertThat(table.columns()).containsExactly("id");
      assertThat(table.files()).isEqualTo(run.filesRead()).isEqualTo(2);
      assertThat(table.bytes()).isBetween(800L, run.bytesRead());
      assertThat(Json.read(Json.write(plan), Plan.class)).isEqualTo(plan);
      assertThat(scan.maxBytes(table.bytes()).run().tables().get(0).partial()).isFalse();
      assertThat(scan.maxBytes(table.bytes() - 1).run().tables().get(0))
          .extracting(TableScan::rowCount, TableScan::partial)
          .containsExactly(190L, true);
      assertThat(scan.maxBytes(1).run().tables().get(0).checks().get(0).status())
          .isEqualTo(CheckResult.Status.UNASSERTED);
    }
  }

  @Test
  void bytesBoundAQueryToo() {
    try (HiveConnection hive = HiveConnection.builder(server.url() + ";fetchSize=100").open()) {
      TableScan scan =
          hive.datastore(db.name()).scan().checks(HAS_ID).maxBytes(2_000).run().tables().get(0);
      assertThat(scan)
          .extracting(TableScan::rowCount, TableScan::partial)
          .containsExactly(200L, true);
    }
  }
}
