package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.check.Check;
import dev.propolis.error.DeclineReason;
import dev.propolis.error.ErrorCode;
import dev.propolis.result.Anomaly;
import dev.propolis.result.Container;
import dev.propolis.result.DeclinedTable;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.Route;
import dev.propolis.result.SyncResult;
import dev.propolis.result.TableProfile;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The second scenario whole, and what happens to tables that Hive itself fills and drops. */
@ExtendWith(MetastoreExtension.class)
class HiveServer2ScenarioTest {
  private static TestHiveServer server;
  private static String sales;

  @BeforeAll
  static void createSales(TestHiveServer shared) {
    server = shared;
    TestDatabase db = server.metastore().createDatabase();
    sales = db.name();
    db.table("orders", "id int, customer_id int, note string")
        .partitionedBy("day date")
        .row(1, 7, "a", "2026-03-01")
        .row(2, 7, "b", "2026-03-02")
        .create();
    db.table("customers", "id int").storedAs(TableFormat.ORC).row(7).row(8).create();
    db.table("raw_events", "id int, line string, unchecked string")
        .partitionedBy("kind string")
        .storedAs(TableFormat.TEXTFILE)
        .row(1, "login", "x", "a/b")
        .row(2, null, "y", "a/b")
        .row(3, "logout", "z", "c")
        .create();
    db.table("sessions_delta", "id int")
        .parameter("spark.sql.sources.provider", "delta")
        .row(1)
        .create();
    server.execute(
        "CREATE VIEW %s.v_active_customers AS SELECT DISTINCT customer_id AS id FROM %<s.orders"
            .formatted(sales),
        "CREATE TABLE %s.order_audit (id int) STORED AS ORC TBLPROPERTIES ('transactional'='true')"
            .formatted(sales),
        "INSERT INTO %s.order_audit VALUES (1), (20), (300)".formatted(sales),
        "DELETE FROM %s.order_audit WHERE id = 20".formatted(sales));
  }

  private static HiveConnection.Builder both() {
    return HiveConnection.builder(server.metastore().uri())
        .allowLocalFiles()
        .hiveServer2(server.url());
  }

  private static Object outcome(TableProfile profile) {
    return profile.problem() == null ? profile.field("id").sum() : profile.problem().code();
  }

  @Test
  void mixedFormats() {
    try (HiveConnection hive = both().open()) {
      Datastore store = hive.datastore(sales);
      SyncResult sync = store.sync().run();
      server.clearStatements();
      ProfileResult profile = store.profile().columns("id").run();

      assertThat(sync.containers())
          .extracting(Container::name, Container::route, Container::format)
          .containsExactly(
              tuple("customers", Route.NATIVE, "ORC"),
              tuple("order_audit", Route.HIVESERVER2, "ORC"),
              tuple("orders", Route.NATIVE, "PARQUET"),
              tuple("raw_events", Route.HIVESERVER2, "TEXTFILE"),
              tuple("v_active_customers", Route.HIVESERVER2, null));
      assertThat(sync.declined())
          .extracting(DeclinedTable::reason)
          .containsExactly(DeclineReason.DELTA);
      assertThat(profile.tables())
          .extracting(TableProfile::route, HiveServer2ScenarioTest::outcome)
          .containsExactly(
              tuple(Route.NATIVE, 15L),
              tuple(Route.HIVESERVER2, 301L),
              tuple(Route.NATIVE, 3L),
              tuple(Route.HIVESERVER2, 6L),
              tuple(Route.HIVESERVER2, ErrorCode.HANDLER_MISSING),
              tuple(Route.HIVESERVER2, 7L));
      assertThat(profile.tables().get(4).problem().message()).contains("DeltaStorageHandler");
      assertThat(server.statements())
          .noneMatch(sql -> sql.contains("`orders`") || sql.contains("`customers`"));
    }
  }

  @Test
  void secondDatastoreNeedsNoMetastore() {
    try (HiveConnection queried = HiveConnection.builder(server.url()).open();
        HiveConnection both = both().open()) {
      Datastore store = queried.datastore(sales);

      assertThat(store.sync().run())
          .usingRecursiveComparison()
          .ignoringFields("containers.route")
          .isEqualTo(both.datastore(sales).sync().run());
      assertThat(store.profile().columns("id").run().tables())
          .allMatch(table -> table.route() == Route.HIVESERVER2)
          .map(HiveServer2ScenarioTest::outcome)
          .containsExactly(15L, 301L, 3L, 6L, ErrorCode.HANDLER_MISSING, 7L);
      assertThatThrownBy(() -> store.read("order").open())
          .hasMessageContaining("Did you mean orders?");
      assertThatThrownBy(() -> queried.datastore("nowhere").tableNames())
          .hasMessageContaining("There is no database");
    }
  }

  @Test
  void onlyNeededColumnsAreFetchedAndTheFilterIsSent() {
    try (HiveConnection hive = both().open()) {
      Scan scan = hive.datastore(sales).scan().checks(Check.notNull("raw_events", "line"));
      server.clearStatements();

      assertThat(scan.where("id <> 2").run().tables().get(0).rowCount()).isEqualTo(2);
      assertThat(server.statements())
          .filteredOn(sql -> sql.startsWith("SELECT"))
          .containsExactly(
              "SELECT `line` FROM `" + sales + "`.`raw_events` WHERE (NOT (`id` = 2))");

      Anomaly anomaly = scan.run().anomalies().get(0);
      assertThat(anomaly.partition()).isEqualTo("kind=a%2Fb");
      assertThat(anomaly.records().get(0).values())
          .containsEntry("id", 2L)
          .containsEntry("unchecked", "y");
    }
  }

  @Test
  void onePartitionOfTextSendsTheTableToTheServerUnlessItIsFilteredOut() {
    TestDatabase db = server.metastore().createDatabase();
    db.table("t", "id int")
        .partitionedBy("p int")
        .row(1, 1)
        .create()
        .partition("2")
        .storedAs(TableFormat.TEXTFILE)
        .row(2)
        .create();

    try (HiveConnection hive = both().open();
        RecordReader all = hive.datastore(db.name()).read("t").open();
        RecordReader some = hive.datastore(db.name()).read("t").where("p = 1").open()) {
      assertThat(all.route()).isEqualTo(Route.HIVESERVER2);
      assertThat(all.stream().map(row -> row.get("id"))).containsExactlyInAnyOrder(1, 2);
      assertThat(some.route()).isEqualTo(Route.NATIVE);
    }
  }

  @Test
  void namesAndValuesStayText() {
    List<String> texts =
        List.of(
            "it's",
            "a\\",
            "\" OR 1=1 --",
            "${system:user.name}",
            "x; DROP TABLE t",
            "a--b\n",
            "\\u0041",
            "100%",
            "語😀");
    TestDatabase db = server.metastore().createDatabase();
    db.table("t", "id int, select string")
        .rows(
            IntStream.range(0, texts.size()).mapToObj(i -> new Object[] {i, texts.get(i)}).toList())
        .create();
    server.execute(
        "CREATE VIEW %s.`from` AS SELECT id AS `a b``c`, `select` FROM %<s.t".formatted(db.name()));

    try (HiveConnection hive = both().open()) {
      for (String text : texts) {
        String filter = "`select` = '" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
        try (RecordReader rows = hive.datastore(db.name()).read("from").where(filter).open()) {
          assertThat(rows.stream().map(Row::toMap))
              .containsExactly(Map.of("a b`c", texts.indexOf(text), "select", text));
        }
      }
    }
  }

  @Test
  void droppingTakesAManagedTablesFilesAndLeavesAnExternalOnes() {
    TestDatabase db = server.metastore().createDatabase();
    Path managed = db.table("inner_t", "id int").managed().row(1).create().files().get(0);
    Path external = db.table("outer_t", "id int").row(2).create().files().get(0);

    try (HiveConnection hive = both().open()) {
      Datastore store = hive.datastore(db.name());
      assertThat(store.sync().run().containers())
          .extracting(Container::managed)
          .containsExactly(true, false);
      assertThat(store.profile().run().tables())
          .map(HiveServer2ScenarioTest::outcome)
          .containsExactly(1L, 2L);

      server.execute(
          "DROP TABLE " + db.name() + ".inner_t", "DROP TABLE " + db.name() + ".outer_t");

      assertThat(managed).doesNotExist();
      assertThat(external).exists();
      assertThat(store.sync().run().containers()).isEmpty();
      assertThat(store.profile().tables("inner_t", "outer_t").run().tables())
          .map(HiveServer2ScenarioTest::outcome)
          .containsExactly(ErrorCode.UNKNOWN_TABLE, ErrorCode.UNKNOWN_TABLE);
    }
  }

  @Test
  void loadedDataIsRead(@TempDir Path folder) throws IOException {
    TestDatabase db = server.metastore().createDatabase();
    Path parquet = db.table("source", "id int").row(5).row(6).create().files().get(0);
    Path text = Files.writeString(folder.resolve("ids.txt"), "40\n2\n");
    server.execute(
        "CREATE EXTERNAL TABLE %s.columnar (id int) STORED AS PARQUET".formatted(db.name()),
        "CREATE EXTERNAL TABLE %s.plain (id int) STORED AS TEXTFILE".formatted(db.name()),
        "LOAD DATA LOCAL INPATH '%s' INTO TABLE %s.columnar".formatted(parquet, db.name()),
        "LOAD DATA LOCAL INPATH '%s' INTO TABLE %s.plain".formatted(text, db.name()));

    try (HiveConnection hive = both().open()) {
      assertThat(hive.datastore(db.name()).profile().tables("columnar", "plain").run().tables())
          .extracting(TableProfile::route, HiveServer2ScenarioTest::outcome)
          .containsExactly(tuple(Route.NATIVE, 11L), tuple(Route.HIVESERVER2, 42L));
    }
  }

  @Test
  void oddTablesAndSessionsGiveHivesValues(@TempDir Path folder) throws IOException {
    TestDatabase db = server.metastore().createDatabase();
    db.table("p", "id bigint").partitionedBy("k string").row(1, "a").row(2, "b").create();
    Files.writeString(folder.resolve("rows.csv"), "2,\n");
    server.execute(
        "CREATE VIEW %s.dotted AS SELECT id, named_struct('b', id) a, id * 100 AS `a.b` FROM %<s.p"
            .formatted(db.name()),
        "CREATE EXTERNAL TABLE %s.csv (id int, amount double) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '%s'"
            .formatted(db.name(), folder));
    try (HiveConnection hive =
        HiveConnection.builder(server.url() + "?hive.display.partition.cols.separately=false")
            .open()) {
      Datastore store = hive.datastore(db.name());
      assertThat(store.read("dotted").columns("a.b").where("id = '2'").open().next().get(0))
          .isEqualTo(200L);
      assertThat(store.read("p").where("id IN ('1')").open().next().toMap())
          .isEqualTo(Map.of("id", 1L, "k", "a"));
      assertThat(store.read("csv").open().next().toMap())
          .isEqualTo(Map.of("id", "2", "amount", ""));
      assertThatThrownBy(() -> store.read(server.url() + ";password=s3cret"))
          .hasMessageNotContaining("s3cret");
    }
  }
}
