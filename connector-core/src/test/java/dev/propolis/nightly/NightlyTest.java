package dev.propolis.nightly;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.History;
import dev.propolis.HiveConnection;
import dev.propolis.Run;
import dev.propolis.Running;
import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.result.Json;
import dev.propolis.result.Match;
import dev.propolis.result.Plan;
import dev.propolis.result.RunResult;
import dev.propolis.result.Snapshot;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.store.Store;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestHiveServer;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class NightlyTest {
  private static final Check POSITIVE = Check.minValue("t", "n", 0);
  private TestHiveServer server;
  private Warehouse warehouse;
  private TestTable table;

  @BeforeEach
  void createTable(TestHiveServer shared) {
    server = shared;
    warehouse = new Warehouse(server, builder -> builder);
    table =
        warehouse
            .db
            .table("t", "n int")
            .partitionedBy("day int")
            .parameter("comment", "Parcels by Day")
            .row(-1, 1)
            .row(7, 2)
            .row(7, 3)
            .create();
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  private void replace(int day, int... values) {
    Warehouse.deleteFiles(table.directory().resolve("day=" + day));
    table.insert(IntStream.of(values).mapToObj(n -> new Object[] {n, day}).toList());
  }

  private static List<String> states(Run run) {
    return run.run().anomalies().stream()
        .map(anomaly ->
            anomaly.anomaly().kind()
                + " "
                + anomaly.state()
                + (anomaly.acknowledged() ? " acknowledged" : ""))
        .toList();
  }

  private static List<String> changes(Run run) {
    return run.run().changes().stream()
        .map(change ->
            change.name()
                + " "
                + change.kind()
                + change.columns().stream()
                    .map(column ->
                        " " + column.name() + ":" + column.before() + ">" + column.after())
                    .collect(joining()))
        .toList();
  }

  @Test
  void oneFaultAlertsOnce() {
    Run run = warehouse.nightly(POSITIVE, POSITIVE.withId("share").withCoverage(0.99));
    assertThat(states(run)).containsExactly("record new", "shape new");
    assertThat(History.of(warehouse.store).acknowledge(run.run().anomalies().get(0).key()))
        .isTrue();
    replace(1, 5, -1, -1);
    assertThat(states(run)).containsExactly("record ongoing acknowledged", "shape ongoing");
    replace(1, 5);
    assertThat(states(run)).containsExactly("record resolved acknowledged", "shape resolved");
    assertThat(states(run)).isEmpty();
  }

  @Test
  void planWithoutAProfileHasOnlyWhatTheChecksRead() {
    warehouse.db.table("unchecked", "n int").row(1).create();

    assertThat(warehouse.nightly(POSITIVE).withoutProfile().explain().tables())
        .extracting(Plan.TablePlan::name, Plan.TablePlan::columns)
        .containsExactly(tuple("t", List.of("n")));
  }

  @Test
  void whatWasNotLookedForIsNotResolved() throws IOException {
    Run run = warehouse.nightly(POSITIVE).rollUpAfter(1);
    assertThat(states(run)).containsExactly("record new");
    replace(1, -2, -1);
    assertThat(states(run)).containsExactly("record new", "shape new", "record ongoing");
    replace(1, 1, 1);
    assertThat(states(run.where("day > 1")))
        .hasSize(3)
        .noneMatch(state -> state.contains("resolved"));
    assertThat(states(run.maxRecordsPerPartition(1)))
        .hasSize(3)
        .noneMatch(state -> state.contains("resolved"));
    assertThat(states(run.where("day = 1")))
        .containsExactly("record resolved", "shape ongoing", "record resolved");
    Warehouse.deleteFiles(table.directory().resolve("day=1"));
    Files.delete(table.directory().resolve("day=1"));
    assertThat(states(run)).containsExactly("shape ongoing");
  }

  @Test
  void tablesAreAddedChangedDeclinedAndRetired() {
    String db = warehouse.db.name();
    warehouse.db.table("u", "a int, b int").create();
    warehouse.db.table("tmp_x", "a int").create();
    Run run = warehouse.nightly().exclude("tmp_*");
    assertThat(changes(run)).containsExactly("t added", "u added");
    server.execute("ALTER TABLE " + db + ".u REPLACE COLUMNS (a bigint, c int)");
    assertThat(changes(run)).containsExactly("u changed a:int>bigint c:null>int b:int>null");
    server.execute("ALTER TABLE " + db + ".u SET FILEFORMAT TEXTFILE", "DROP TABLE " + db + ".t");
    assertThat(changes(run.exclude("t"))).containsExactly("u declined");
    assertThat(changes(run)).containsExactly("t gone");
    assertThat(changes(run)).isEmpty();

    History history = History.of(warehouse.store);
    assertThat(history.snapshots(warehouse.key("t")))
        .extracting(Snapshot::rowCount)
        .containsExactly(3L, 3L);
    assertThat(history.prune()).containsExactly(warehouse.key("t"));
    assertThat(history.tables()).containsExactly(warehouse.key("u"));
  }

  @Test
  void cancelledRunKeepsItsPartitionsAndCommitsNothing() throws InterruptedException {
    CountDownLatch saved = new CountDownLatch(1);
    warehouse.store.afterSave =
        () -> {
          saved.countDown();
          stallUntilInterrupted();
        };
    Running<RunResult> running = warehouse.nightly(POSITIVE).start();
    saved.await();
    assertThat(warehouse.nightly(POSITIVE).run().scan().tables().get(0).problem().code())
        .isEqualTo(ErrorCode.TABLE_BUSY);
    running.cancel();
    Optional<Store.Lock> free = Optional.empty();
    while (free.isEmpty()) {
      Thread.sleep(10);
      free = warehouse.store.tryLock(warehouse.key("t"));
    }
    free.get().close();
    assertThat(warehouse.store.summaries).isEmpty();

    warehouse.store.afterSave = () -> {};
    assertThat(warehouse.nightly(POSITIVE).run().costs().get(0).filesRead()).isEqualTo(2);
  }

  private static void stallUntilInterrupted() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Test
  void tablePastItsDeadlineIsAnErrorAndIsFinishedNextTime() {
    warehouse.store.afterSave = NightlyTest::stallUntilInterrupted;
    RunResult late = warehouse.nightly(POSITIVE).tableDeadline(Duration.ofSeconds(1)).run();
    assertThat(late.scan().tables().get(0).checks().get(0).problem().code())
        .isEqualTo(ErrorCode.DEADLINE);
    assertThat(
            warehouse
                .nightly(POSITIVE)
                .deadline(Duration.ofNanos(1))
                .run()
                .profile()
                .tables()
                .get(0)
                .problem()
                .code())
        .isEqualTo(ErrorCode.DEADLINE);

    warehouse.store.afterSave = () -> {};
    RunResult next = warehouse.nightly(POSITIVE).run();
    assertThat(next.anomalies())
        .extracting(TrackedAnomaly::state)
        .containsExactly(TrackedAnomaly.State.NEW);
    assertThat(Json.read(Json.write(next), RunResult.class)).isEqualTo(next);
  }

  @Test
  void connectionsShareAStoreWithoutMeeting() {
    try (HiveConnection other =
            HiveConnection.builder(server.metastore().uri())
                .hiveServer2(server.url())
                .name("other")
                .open();
        Store.Lock _ = warehouse.store.tryLock(warehouse.key("t")).orElseThrow()) {
      Run throughHive =
          other.datastore(warehouse.db.name()).nightly(warehouse.store).checks(POSITIVE);
      assertThat(states(throughHive)).containsExactly("record new");
      assertThat(states(throughHive)).containsExactly("record ongoing");
      assertThat(warehouse.store.summary(warehouse.key("t"))).isEmpty();
    }
  }

  @Test
  void searchFindsNamesCommentsAndValues() {
    warehouse.nightly().retention(Duration.ofNanos(1)).run();
    warehouse.nightly().retention(Duration.ofNanos(1)).run();
    History history = History.of(warehouse.store);
    assertThat(history.search("DAY"))
        .extracting(Match::field, Match::kind)
        .containsExactly(tuple("day", "name"), tuple(null, "comment"));
    assertThat(history.search("7"))
        .extracting(Match::field, Match::kind)
        .contains(tuple("n", "value"));
    assertThat(history.snapshots(warehouse.key("t"))).hasSize(1);
  }

  @Test
  void eachDayOfACheckAlertsForItself() {
    replace(1, 4, 4);
    replace(2, 5, 5);
    Run run =
        warehouse.nightly(
            Check.unique("t", "n").where("day = {{d}}"),
            Check.maxValue("t", "n", 3).where("day = {{d}}"));
    assertThat(states(run.variable("d", 1))).containsExactly("record new", "shape new");
    assertThat(states(run.variable("d", 2)))
        .containsExactly("record new", "shape new", "record ongoing", "shape ongoing");
    replace(1, 1);
    assertThat(states(run.variable("d", 1)))
        .containsExactly("record ongoing", "shape ongoing", "record resolved", "shape resolved");
  }

  @Test
  void sameFaultIsKnownUnderAnotherFilterAndAfterANewColumn() {
    Run run = warehouse.nightly(POSITIVE, Check.unique("t", "n"));
    assertThat(states(run.where("day > 0"))).containsExactly("record new", "shape new");
    assertThat(states(run.where("day < 9"))).containsExactly("record ongoing", "shape ongoing");
    server.execute("ALTER TABLE " + warehouse.db.name() + ".t ADD COLUMNS (extra int)");
    assertThat(states(run)).containsExactly("record ongoing", "shape ongoing");
  }

  @Test
  void manyAnomaliesOutlastANightWithoutVerdicts() {
    replace(1, IntStream.range(-1_400, 0).toArray());
    Run run =
        warehouse
            .nightly(POSITIVE.where("n > -700"), POSITIVE.where("n <= -700").withId("rest"))
            .rollUpAfter(1_000);
    run.run();
    run.checks(Check.of("expectedSchema", "t").property("list", List.of("gone"))).run();
    assertThat(states(run)).doesNotContain("record new");
  }

  @Test
  void stateOfNoRowsIsNotTakenForTheTable() {
    warehouse.db.table("flat", "n int").row(1).create();
    Run run = warehouse.nightly().tables("flat");
    run.where("'a' = '{{mode}}'").variable("mode", "b").run();
    assertThat(run.run().profile().tables().get(0).rowCount()).isEqualTo(1);
  }

  @Test
  void historyIsOfTheSameRowsAndSurvivesARerun() {
    LocalDate today = LocalDate.of(2026, 3, 1);
    Run run =
        warehouse.nightly(
            Check.of("metric", "t", "n")
                .where("day = {{d}}")
                .property("comparison", "Percentage Change")
                .property("max", 10));
    replace(1, -100);
    run.variable("d", 1).asOf(today).run();
    assertThat(states(run.variable("d", 2).asOf(today.plusDays(1)))).isEmpty();
    replace(1, -50);
    assertThat(states(run.variable("d", 1).asOf(today.plusDays(2)))).containsExactly("shape new");
    assertThat(states(run.variable("d", 1).asOf(today.plusDays(2))))
        .containsExactly("shape ongoing");
  }

  @Test
  void storeHoldsNeitherMaskedPartitionNamesNorWhatIsMaskedLater() {
    warehouse
        .db
        .table("people", "email string")
        .partitionedBy("k string")
        .row("ann@example.com", "078-05-1120")
        .create();
    warehouse.nightly(Check.of("distributionDrift", "people", "email")).tables("people").run();
    assertThat(warehouse.store.states.toString()).doesNotContain("078-05");
    try (HiveConnection masked =
        HiveConnection.builder(server.metastore().uri())
            .allowLocalFiles()
            .name("prod")
            .masked("*.people.email")
            .open()) {
      masked.datastore(warehouse.db.name()).nightly(warehouse.store).tables("people").run();
    }
    assertThat(warehouse.store.snapshots(warehouse.key("people")))
        .hasSize(2)
        .noneMatch(snapshot -> snapshot.contains("ann@"));
  }
}
