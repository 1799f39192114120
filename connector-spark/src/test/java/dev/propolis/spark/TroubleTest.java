package dev.propolis.spark;

import static dev.propolis.spark.LocalCluster.RUNNER;
import static dev.propolis.spark.LocalCluster.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.HiveConnection;
import dev.propolis.Profile;
import dev.propolis.Running;
import dev.propolis.Scan;
import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.result.CheckResult;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableStatus;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import dev.propolis.spi.Runner;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestTable;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.RandomStringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith({MetastoreExtension.class, LocalCluster.class})
class TroubleTest {
  private static final int ROWS = 3_000;

  @TempDir Path folder;
  private TestDatabase db;
  private TestTable table;
  private HiveConnection hive;

  @BeforeEach
  void open(TestDatabase db) {
    this.db = db;
    table =
        db.table("t", "id int")
            .partitionedBy("day int")
            .rows(
                IntStream.range(0, ROWS).mapToObj(i -> new Object[] {i % 2_900, i / 100}).toList())
            .create();
    hive = HiveConnection.builder(db.metastore().uri()).allowLocalFiles().open();
  }

  @AfterEach
  void close() {
    hive.close();
  }

  /** Does something when it meets one value, or when it judges keys. */
  private record Trap(String id, Action action) implements Rule {
    interface Action extends Runnable, Serializable {}

    @Override
    public Assertion bind(CheckContext check) {
      if (id.equals("onKeys")) {
        return new Assertion.EachKey(
            check.fields(),
            rows -> {
              action.run();
              return rows == 1;
            },
            "id must be unique");
      }
      return Assertion.eachValue(
          check.fields().get(0),
          "be odd",
          (values, row) -> {
            if (values.value(row).equals(2_500)) {
              action.run();
            }
            return (Integer) values.value(row) % 2 == 1;
          });
    }
  }

  private Scan scanWith(Rule... rules) {
    return hive.datastore(db.name())
        .scan()
        .rules(rules)
        .checks(Stream.of(rules).map(rule -> Check.of(rule.id(), "t", "id")).toList())
        .checks(Check.unique("t", "id"));
  }

  private static boolean isFirst(File mark) {
    return mark.mkdir();
  }

  private static Trap.Action dieOnce(File mark) {
    return () -> {
      if (isFirst(mark)) {
        Runtime.getRuntime().halt(137);
      }
    };
  }

  @Test
  void executorsThatDieChangeNoResult() {
    File reading = folder.resolve("reading").toFile();
    File judging = folder.resolve("judging").toFile();
    Running<ScanResult> running =
        scanWith(new Trap("onRows", dieOnce(reading)), new Trap("onKeys", dieOnce(judging)))
            .on(RUNNER)
            .start();

    ScanResult result = running.future().join();

    assertThat(List.of(reading, judging)).allMatch(File::exists);
    SameResultsTest.assertSame(
        result, scanWith(new Trap("onRows", () -> {}), new Trap("onKeys", () -> {})).run());
    assertThat(result.tables().get(0).checks())
        .extracting(CheckResult::failedCount)
        .containsExactly(1_500L, 200L, 200L);
    assertThat(running.progress().rowsRead()).isEqualTo(ROWS);
  }

  private Running<ScanResult> startAndStall() throws InterruptedException {
    File stalled = folder.resolve("stalled").toFile();
    Trap.Action stall =
        () -> {
          isFirst(stalled);
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(10_000_000);
          }
        };
    Running<ScanResult> running = scanWith(new Trap("onRows", stall)).on(RUNNER).start();
    await(
        () -> running.future().isDone() || (stalled.exists() && running.progress().rowsRead() > 0));
    assertThat(running.progress().fraction()).isStrictlyBetween(0.0, 1.0);
    return running;
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertThat(tries).as("tries").isLessThan(1_200);
      Thread.sleep(50);
    }
  }

  private static boolean isIdle() {
    return Stream.of(SPARK.sparkContext().statusTracker().getExecutorInfos())
        .allMatch(executor -> executor.numRunningTasks() == 0);
  }

  @Test
  void cancellingEndsTheTasks() throws InterruptedException {
    Running<ScanResult> running = startAndStall();

    running.cancel();

    assertThatThrownBy(running.future()::join).isInstanceOf(CancellationException.class);
    await(TroubleTest::isIdle);
  }

  @Test
  void closingTheConnectionEndsTheTasks() throws InterruptedException {
    Running<ScanResult> running = startAndStall();

    hive.close();

    assertThatThrownBy(running.future()::join).hasMessageContaining("closed");
    await(TroubleTest::isIdle);
  }

  @Test
  void cancellingTheHostsJobGroupCancelsTheRun() throws InterruptedException {
    SPARK.sparkContext().setJobGroup("host", "", true);
    Running<ScanResult> running = startAndStall();
    SPARK.sparkContext().clearJobGroup();

    SPARK.sparkContext().cancelJobGroup("host");

    assertThatThrownBy(running.future()::join).hasMessageContaining("cancelled in Spark");
  }

  /** Judges keys with hardly any memory, so that they spill and are dealt out again. */
  private record Cramped(String spillDirectory) implements Runner {
    @Override
    public Folded fold(
        String title, List<List<byte[]>> groups, Task task, Merger merger, Listener listener) {
      return RUNNER.fold(title, groups, task, merger, listener);
    }

    @Override
    public byte[] reduce(String title, List<Folded> folds, Reducer reducer, Merger merger) {
      String directory = spillDirectory;
      return RUNNER.reduce(
          title,
          folds,
          (blocks, _) -> reducer.reduce(blocks, new Machine(1, Path.of(directory))),
          merger);
    }
  }

  @Test
  void fullDiskCostsOnlyTheChecksWithKeys() {
    Scan scan = scanWith(new Trap("onRows", () -> {}));

    List<CheckResult> checks =
        scan.on(new Cramped(folder + "/absent")).run().tables().get(0).checks();

    assertThat(checks.get(0).failedCount()).isEqualTo(1_500);
    assertThat(checks.get(1).message()).contains("Give the executors more disk");
  }

  @Test
  @Tag("full")
  void largeFileIsReadInPartsAndItsKeysSpill() {
    RandomStringUtils random = RandomStringUtils.insecure();
    List<Object[]> rows =
        IntStream.range(0, 400)
            .mapToObj(i -> new Object[] {i % 3, random.nextAlphanumeric(100_000)})
            .toList();
    db.table("large", "kind int, text string")
        .rowsPerGroup(50)
        .rows(rows)
        .row(rows.get(7))
        .create();
    db.table("most", "text string")
        .rows(rows.stream().skip(5).map(row -> new Object[] {row[1]}).toList())
        .create();
    Scan scan =
        hive.datastore(db.name())
            .scan()
            .checks(
                Check.unique("large", "text"),
                Check.existsIn("large", "text", "most", "text")
                    .property("group_by", List.of("kind")));

    ScanResult result = scan.on(new Cramped(folder.toString())).run();

    SameResultsTest.assertSame(result, scan.run());
    assertThat(result.tables().get(0).checks())
        .extracting(CheckResult::failedCount)
        .containsExactly(2L, 5L);
  }

  @Test
  void errorOfARuleShowsNoRowInSpark() throws Exception {
    Trap.Action fail =
        () -> {
          throw new AssertionError("row value");
        };

    ScanResult result = scanWith(new Trap("onRows", fail)).on(RUNNER).run();

    assertThat(result.tables().get(0).problem().message()).contains("AssertionError");
    assertThat(LocalCluster.logs()).contains("AssertionError").doesNotContain("row value");
  }

  @Test
  void corruptFileCostsOnlyItsTable() throws IOException {
    db.table("sound", "id int").row(1).create();
    Files.write(table.files().get(17), new byte[40], StandardOpenOption.APPEND);
    Profile profile = hive.datastore(db.name()).profile();

    ProfileResult result = profile.on(RUNNER).run();

    SameResultsTest.assertSame(result, profile.run());
    assertThat(result.tables())
        .extracting(TableProfile::status)
        .containsExactly(TableStatus.OK, TableStatus.ERROR);
    assertThat(result.tables().get(1).problem().code()).isEqualTo(ErrorCode.CORRUPT_FILE);
  }

  @Test
  void filesThatKeepChangingAreNoticed() {
    File file = table.files().get(0).toFile();
    Trap.Action touch = () -> file.setLastModified(file.lastModified() + 1_000);

    ScanResult result = scanWith(new Trap("onRows", touch)).on(RUNNER).run();

    assertThat(result.tables().get(0).problem().code()).isEqualTo(ErrorCode.TABLE_CHANGED);
  }

  @Test
  void ruleThatThrowsOrCannotBeSentCostsOnlyItsCheck() {
    Path unsendable = folder;
    Trap.Action fail =
        () -> {
          throw new IllegalStateException("row 2500");
        };

    ScanResult result =
        scanWith(
                new Trap("onRows", fail),
                new Trap("onKeys", fail),
                new Trap("heavy", () -> isFirst(unsendable.toFile())))
            .on(RUNNER)
            .run();

    List<CheckResult> checks = result.tables().get(0).checks();
    assertThat(checks.subList(0, 3))
        .extracting(check -> check.problem().code())
        .containsExactly(ErrorCode.RULE_FAILED, ErrorCode.RULE_FAILED, ErrorCode.CLUSTER_FAILED);
    assertThat(checks.get(2).message()).contains("cannot be sent", "UnixPath");
    assertThat(checks.get(3).failedCount()).isEqualTo(200);
  }
}
