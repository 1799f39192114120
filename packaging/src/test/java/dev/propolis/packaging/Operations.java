package dev.propolis.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.throwable;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.RecordReader;
import dev.propolis.Running;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Container;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.SyncResult;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableScan;
import dev.propolis.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Does one thing to a table, and fails unless the result is right or an error that fits what is
 * going on.
 */
final class Operations {
  private static final Set<ErrorCode> OUTAGES =
      Set.of(
          ErrorCode.METASTORE_UNREACHABLE,
          ErrorCode.STORAGE_UNREACHABLE,
          ErrorCode.STORAGE_ERROR,
          ErrorCode.REFERENCE_FAILED);

  final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();

  void runOne(HiveConnection hive, Store store, LoadTable table, Random random)
      throws InterruptedException {
    Datastore datastore = hive.datastore(table.database());
    String outcome;
    try {
      int kind = random.nextInt(10);
      switch (kind) {
        case 0 -> sync(datastore, table);
        case 1, 2 -> check(datastore.profile().tables(table.name()).run(), table);
        case 3, 4 -> check(datastore.scan().checks(table.checks()).run(), table);
        case 5, 6 -> read(datastore, table);
        case 7 -> nightly(datastore, store, table);
        default -> {
          Running<ScanResult> running = datastore.scan().checks(table.checks()).start();
          Thread.sleep(random.nextInt(60));
          running.cancel();
          check(running.future().join(), table);
        }
      }
      assertThat(table.isCorrupt() && kind > 0).as("%s passed for sound", table).isFalse();
      outcome = "right";
    } catch (CancellationException e) {
      outcome = "cancelled";
    } catch (CompletionException e) {
      outcome =
          named(
              assertThat(e.getCause()).asInstanceOf(throwable(PropolisException.class)).actual(),
              table);
    } catch (PropolisException e) {
      outcome = named(e, table);
    }
    outcomes.merge(outcome, 1, Integer::sum);
  }

  /** With all servers up, nothing may fail. */
  static void requireRight(HiveConnection hive, Store store, LoadTable table) {
    Datastore datastore = hive.datastore(table.database());
    read(datastore, table);
    nightly(datastore, store, table);
  }

  private static String named(PropolisException failure, LoadTable table) {
    ErrorCode code = failure.code();
    if (!OUTAGES.contains(code)
        && code != ErrorCode.TABLE_BUSY
        && !(table.isCorrupt() && code == ErrorCode.CORRUPT_FILE)) {
      throw new AssertionError(table + " failed with " + code, failure);
    }
    return code.name();
  }

  private static void raise(Problem problem) {
    if (problem != null) {
      throw new PropolisException(problem, null);
    }
  }

  private static void sync(Datastore datastore, LoadTable table) {
    SyncResult result = datastore.sync().tables(table.name() + "*").run();
    result.errors().forEach(error -> raise(error.problem()));
    assertThat(result.containers()).extracting(Container::name).contains(table.name());
  }

  private static void read(Datastore datastore, LoadTable table) {
    long sum = 0;
    try (RecordReader rows = datastore.read(table.name()).columns("id").open()) {
      while (rows.hasNext()) {
        sum += (Long) rows.next().get("id");
      }
    }
    assertThat(sum).as("%s", table).isEqualTo(table.sumOfIds());
  }

  private static void nightly(Datastore datastore, Store store, LoadTable table) {
    RunResult result = datastore.nightly(store).tables(table.name()).checks(table.checks()).run();
    check(result.profile(), table);
    check(result.scan(), table);
  }

  private static void check(ProfileResult result, LoadTable table) {
    TableProfile profile = result.tables().getFirst();
    raise(profile.problem());
    assertThat(
            List.of(
                profile.rowCount(), profile.field("id").sum(), profile.field("name").nullCount()))
        .as("%s", table)
        .isEqualTo(List.of((long) table.rows(), table.sumOfIds(), table.rows() / 10L));
  }

  private static void check(ScanResult result, LoadTable table) {
    TableScan scan = result.tables().getFirst();
    raise(scan.problem());
    scan.checks().forEach(check -> raise(check.problem()));
    assertThat(scan.checks())
        .as("%s", table)
        .extracting(CheckResult::failedCount)
        .isEqualTo(table.failedCounts());
  }
}
