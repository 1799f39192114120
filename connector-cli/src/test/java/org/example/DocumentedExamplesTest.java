package org.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.Datastore;
import dev.propolis.History;
import dev.propolis.HiveConnection;
import dev.propolis.InferredChecks;
import dev.propolis.Read;
import dev.propolis.RecordReader;
import dev.propolis.RecordWriter;
import dev.propolis.batch.LongColumn;
import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Match;
import dev.propolis.result.Operation;
import dev.propolis.result.Route;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Scores;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import dev.propolis.store.Store;
import dev.propolis.store.sql.SqlStore;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples in the docs, run from outside the library's packages. */
@ExtendWith(MetastoreExtension.class)
class DocumentedExamplesTest {
  private static final Path ROOT = Path.of("..");

  static final class MultipleOf implements Rule {
    @Override
    public String id() {
      return "multipleOf";
    }

    @Override
    public Set<String> properties() {
      return Set.of("value");
    }

    @Override
    public Assertion bind(CheckContext check) {
      Field field = check.field(HiveType::isInteger, "an integer");
      long step = check.count("value");
      return Assertion.eachValue(
          field,
          "be a multiple of " + step,
          (values, row) -> ((LongColumn) values).values()[row] % step == 0);
    }
  }

  private static String uri;

  @BeforeAll
  static void createSales(TestMetastore metastore) {
    uri = metastore.uri();
    createOrders(metastore.createDatabase("sales"));
  }

  private static void createOrders(TestDatabase sales) {
    sales
        .table("orders", "order_id bigint, status string, quantity int, total decimal(10,2)")
        .partitionedBy("day date")
        .row(1, "placed", 6, "9.99", "2026-03-01")
        .row(1, "shipped", 7, "0.00", "2026-03-01")
        .row(2, "lost", null, "5.00", "2026-03-02")
        .create();
  }

  private static HiveConnection open() {
    return HiveConnection.builder(uri).allowLocalFiles().open();
  }

  @Test
  void readingRows() {
    List<Object> totals = new ArrayList<>();
    try (HiveConnection hive = open()) {
      Read read = hive.datastore("sales").read("orders").columns("order_id", "total");
      try (RecordReader rows = read.where("total > 1").open()) {
        rows.forEachRemaining(row -> totals.add(row.get("total")));
      }
    }

    assertThat(totals).containsExactly(new BigDecimal("9.99"), new BigDecimal("5.00"));
  }

  @Test
  void hiveServer2(TestHiveServer server) {
    server
        .metastore()
        .createDatabase("sales")
        .table("raw_events", "line string")
        .storedAs(TableFormat.TEXTFILE)
        .row("login")
        .create();
    String metastoreUri = server.metastore().uri();
    String url = server.url();

    try (HiveConnection hive = HiveConnection.builder(metastoreUri).hiveServer2(url).open()) {
      TableProfile events =
          hive.datastore("sales").profile().tables("raw_events").run().tables().get(0);
      Route route = events.route(); // HIVESERVER2, since it is a text table

      assertThat(route).isEqualTo(Route.HIVESERVER2);
      assertThat(events.rowCount()).isEqualTo(1);
    }
  }

  @Test
  void ruleOfTheHostsOwn() {
    try (HiveConnection hive = open()) {
      Check sixPacks = Check.of("multipleOf", "orders", "quantity").property("value", 6);
      ScanResult scan =
          hive.datastore("sales").scan().rules(new MultipleOf()).checks(sixPacks).run();

      assertThat(scan.tables().get(0).checks().get(0).assertedCount()).isEqualTo(3);
      assertThat(scan.anomalies())
          .extracting(Anomaly::message)
          .containsExactly("quantity must be a multiple of 6, but quantity is 7.");
    }
  }

  @Test
  void ruleThatThrowsFailsAloneAndQuotesNoRow() {
    try (HiveConnection hive = open()) {
      Check byZero = Check.of("multipleOf", "orders", "quantity").property("value", 0);
      ScanResult scan =
          hive.datastore("sales")
              .scan()
              .rules(new MultipleOf())
              .checks(byZero, Check.notNull("orders", "total"))
              .run();

      assertThat(scan.tables().get(0).checks())
          .extracting(CheckResult::status)
          .containsExactly(CheckResult.Status.ERROR, CheckResult.Status.PASSED);
      assertThat(scan.tables().get(0).checks().get(0).message())
          .contains("ArithmeticException")
          .doesNotContain("by zero");
    }
  }

  @Test
  void inference(@TempDir Path folder) {
    Path file = folder.resolve("checks.yaml");
    try (TestMetastore own = TestMetastore.start();
        HiveConnection hive = HiveConnection.builder(own.uri()).allowLocalFiles().open()) {
      own.createDatabase("sales")
          .table("orders", "order_id int")
          .rows(IntStream.range(0, 200).mapToObj(id -> new Object[] {id}).toList())
          .create();
      InferredChecks inferred = hive.datastore("sales").profile().infer().run();
      inferred.saveTo(file);
      ScanResult scan = hive.datastore("sales").scan().checks(file).run();
      Scores scores = Scores.of(inferred.profile(), scan);

      assertThat(scores.datastores().get(0).score()).isEqualTo(100);
    }
  }

  @Test
  void nightly(@TempDir Path directory) {
    Check checks = Check.maxValue("orders", "total", 10_000);
    try (HiveConnection hive = open()) {
      try (Store store = SqlStore.inDirectory(directory)) {
        RunResult result =
            hive.datastore("sales").nightly(store).exclude("tmp_*").checks(checks).run();
        List<TrackedAnomaly> anomalies = result.anomalies();
        List<Match> matches = History.of(store).search("total");

        assertThat(anomalies)
            .allMatch(anomaly -> anomaly.state() == TrackedAnomaly.State.NEW)
            .hasSameSizeAs(result.scan().anomalies());
        assertThat(matches).extracting(Match::table).contains("orders");
      }
    }
  }

  @Test
  void writing(TestDatabase db) {
    createOrders(db);
    try (HiveConnection hive = open()) {
      Datastore sales = hive.datastore(db.name());

      try (RecordWriter writer = sales.write("orders").partition("day", "2026-03-03").open()) {
        writer.write(3, "placed", 1, new BigDecimal("4.50"));
        writer.writeByName(Map.of("order_id", 4, "total", 12));
        writer.commit();
      }

      assertThat(sales.profile().run().tables().getFirst().field("total").sum()).isEqualTo("31.49");
    }
  }

  @Test
  void resultTables(TestMetastore metastore) {
    metastore.createDatabase("quality");
    Check checks = Check.unique("orders", "order_id");
    try (HiveConnection hive = open()) {
      Instant start = Instant.now();
      ScanResult scan = hive.datastore("sales").scan().checks(checks).run();
      hive.datastore("quality").resultTables().write(Operation.since(start), scan);

      assertThat(hive.datastore("quality").tableNames())
          .hasSize(4)
          .contains("_propolis_failed_checks");
    }
  }

  @Test
  void checkFile() throws IOException {
    try (HiveConnection hive = open()) {
      List<Check> checks = CheckFiles.parse(blocks("docs/checks.md", "yaml").get(0));

      assertThat(hive.datastore("sales").scan().checks(checks).run().tables().get(0).checks())
          .extracting(CheckResult::assertedCount, CheckResult::failedCount)
          .containsExactly(tuple(2L, 1L), tuple(3L, 1L));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "docs/api.md",
        "docs/checks.md",
        "docs/hiveserver2.md",
        "docs/inference.md",
        "docs/nightly.md",
        "docs/result-tables.md",
        "docs/writing.md"
      })
  void everyJavaExampleStandsInThisFile(String page) throws IOException {
    String source =
        Files.readString(Path.of("src/test/java/org/example/DocumentedExamplesTest.java"))
            .replaceAll("\\s", "");

    assertThat(blocks(page, "java"))
        .isNotEmpty()
        .allSatisfy(block ->
            assertThat(source).contains(block.replaceAll("\\s", "").replaceFirst("}$", "")));
  }

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(ROOT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
