package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.check.Check;
import dev.propolis.error.DeclineReason;
import dev.propolis.result.CheckResult;
import dev.propolis.result.CheckResult.Status;
import dev.propolis.result.Container;
import dev.propolis.result.DeclinedTable;
import dev.propolis.result.ScanResult;
import dev.propolis.result.SyncResult;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableStatus;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestPartition;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * The product's scenarios on local files. {@link KerberosScenarioTest} has them on real clusters.
 */
@ExtendWith(MetastoreExtension.class)
class ScenarioTest {
  @Test
  void partitionedWarehouse(TestDatabase db) {
    TestTable orders =
        db.table("orders", "order_id bigint, total decimal(10,2)")
            .partitionedBy("day string")
            .row(1, "9.99", "2026-02-28")
            .row(null, "1.00", "2026-03-02")
            .create();
    TestPartition wanted = orders.partition("2026-03-01").row(2, "5.00").row(3, "-1.00").create();
    orders.addPartitions(
        IntStream.range(0, 1200)
            .mapToObj(i -> List.of(LocalDate.of(2020, 1, 1).plusDays(i).toString()))
            .toList());

    try (Recording recording = new Recording(db)) {
      SyncResult sync = recording.hive.datastore(db.name()).sync().run();

      assertThat(sync.containers())
          .singleElement()
          .extracting(Container::partitionCount)
          .isEqualTo(1203);
      assertThat(recording.listed).isEmpty();
      assertThat(recording.opened).isEmpty();
    }
    try (Recording recording = new Recording(db)) {
      ScanResult scan =
          recording
              .hive
              .datastore(db.name())
              .scan()
              .checks(Check.notNull("orders", "order_id"), Check.notNegative("orders", "total"))
              .where("day = '2026-03-01'")
              .run();

      assertThat(scan.tables().get(0).checks())
          .extracting(CheckResult::status, CheckResult::assertedCount, CheckResult::failedCount)
          .containsExactly(tuple(Status.PASSED, 2L, 0L), tuple(Status.FAILED, 2L, 1L));
      assertThat(scan.anomalies().get(0).records().get(0).values())
          .containsExactly(
              entry("order_id", 3L), entry("total", "-1.00"), entry("day", "2026-03-01"));
      assertThat(recording.partitionsFetched).containsExactly("day=2026-03-01");
      assertThat(recording.listed).containsOnly("file:" + wanted.directory());
      assertThat(recording.opened).hasSameElementsAs(Recording.locations(wanted.files()));
    }
  }

  @Test
  void mixedFormats(TestDatabase db) {
    TestTable orders =
        db.table("orders", "id int")
            .partitionedBy("day date")
            .row(1, "2026-03-01")
            .row(2, "2026-03-02")
            .create();
    TestTable customers =
        db.table("customers", "id int").storedAs(TableFormat.ORC).managed().row(7).create();
    db.table("order_audit", "id int")
        .managed()
        .parameter("transactional", "true")
        .parameter("transactional_properties", "insert_only")
        .row(1)
        .create();
    db.view("v_active_customers", "id int", "SELECT id FROM customers");
    db.table("raw_events", "line string").storedAs(TableFormat.TEXTFILE).row("x").create();
    db.table("sessions_delta", "id int")
        .parameter("spark.sql.sources.provider", "delta")
        .row(1)
        .create();

    try (Recording recording = new Recording(db)) {
      Datastore sales = recording.hive.datastore(db.name());
      SyncResult sync = sales.sync().run();

      assertThat(sync.containers())
          .extracting(Container::name, Container::format, Container::managed)
          .containsExactly(tuple("customers", "ORC", true), tuple("orders", "PARQUET", false));
      assertThat(sync.declined())
          .extracting(DeclinedTable::name, DeclinedTable::reason)
          .containsExactly(
              tuple("order_audit", DeclineReason.ACID),
              tuple("raw_events", DeclineReason.TEXTFILE),
              tuple("sessions_delta", DeclineReason.DELTA),
              tuple("v_active_customers", DeclineReason.VIEW));
      assertThat(recording.listed).isEmpty();
      assertThat(recording.opened).isEmpty();

      assertThat(sales.profile().run().tables())
          .extracting(TableProfile::status, TableProfile::rowCount)
          .containsExactly(
              tuple(TableStatus.OK, 1L),
              tuple(TableStatus.DECLINED, 0L),
              tuple(TableStatus.OK, 2L),
              tuple(TableStatus.DECLINED, 0L),
              tuple(TableStatus.DECLINED, 0L),
              tuple(TableStatus.DECLINED, 0L));
      assertThat(
              sales
                  .scan()
                  .checks(Check.notNull("order_audit", "id"))
                  .run()
                  .tables()
                  .get(0)
                  .checks())
          .extracting(CheckResult::status)
          .containsExactly(Status.ERROR);
      assertThat(recording.opened)
          .hasSameElementsAs(
              Recording.locations(
                  Stream.concat(orders.files().stream(), customers.files().stream()).toList()));
    }
  }

  @Test
  void relocatedPartitions(TestDatabase db, @TempDir Path elsewhere) throws IOException {
    TestTable orders =
        db.table("orders", "id int").partitionedBy("day string").row(1, "2026-03-01").create();
    orders.partition("2026-03-02").location(elsewhere.resolve("day=1999-01-01")).row(2).create();
    Path unregistered = Files.createDirectory(orders.directory().resolve("day=2026-03-03"));
    Files.copy(orders.files().get(0), unregistered.resolve("000000_0"));

    try (Recording recording = new Recording(db);
        RecordReader rows = recording.hive.datastore(db.name()).read("orders").open()) {
      assertThat(rows.stream().map(Row::toMap))
          .containsExactly(
              Map.of("id", 1, "day", "2026-03-01"), Map.of("id", 2, "day", "2026-03-02"));
      assertThat(recording.opened).hasSameElementsAs(Recording.locations(orders.files()));
    }
  }

  @Test
  void filtersOfChecksPruneAsWell(TestDatabase db) {
    db.table("t", "id int")
        .partitionedBy("month int")
        .row(1, 1)
        .row(2, 2)
        .row(3, 3)
        .create()
        .partition("04")
        .row(4)
        .create();

    try (Recording recording = new Recording(db)) {
      ScanResult scan =
          recording
              .hive
              .datastore(db.name())
              .scan()
              .checks(
                  Check.notNull("t", "id").where("month = 4"),
                  Check.unique("t", "id").where("month IN (1, 4) AND id > 0"))
              .run();

      assertThat(scan.tables().get(0).checks())
          .extracting(CheckResult::assertedCount)
          .containsExactly(1L, 2L);
      assertThat(recording.partitionsFetched).containsExactly("month=04", "month=1");
    }
  }
}
