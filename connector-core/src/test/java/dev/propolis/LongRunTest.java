package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.CheckResult;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.TableScan;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold while a cluster changes under a connection, and after many connections. */
class LongRunTest {
  /** More files than are read ahead, so that some are opened only after the first have been. */
  private static TestTable manyPartitions(TestDatabase db) {
    return db.table("t", "id int")
        .partitionedBy("p int")
        .rows(IntStream.rangeClosed(1, 40).mapToObj(i -> new Object[] {i, i}).toList())
        .create();
  }

  private static Consumer<String> once(Runnable action) {
    AtomicBoolean done = new AtomicBoolean();
    return new Consumer<>() {
      @Override
      public synchronized void accept(String unused) {
        if (!done.getAndSet(true)) {
          action.run();
        }
      }
    };
  }

  @Test
  void scanOutlivesItsTicketsAKeytabRotationAndAFailover() {
    Cluster cluster = Cluster.b();
    TestDatabase db = cluster.createDatabase();
    manyPartitions(db);
    db.table("u", "id int").row(7).create();
    Kerberos carol = cluster.identity().keytab(cluster.kdc().addPrincipal("carol")).build();

    try (TestMetastore.Replica replica = cluster.metastore().startReplica();
        Recording recording =
            new Recording(
                HiveConnection.builder(replica.uri() + "," + cluster.metastore().uri())
                    .kerberos(carol)
                    .hadoopConf(cluster.hdfs().confDirectory()))) {
      // Open sockets outlive tickets, so both servers are replaced: each needs a new login.
      recording.beforeOpen =
          once(() -> {
            cluster.kdc().rotate("carol");
            Footprint.sleep(Cluster.SHORT_TICKETS.plusSeconds(1));
            replica.close();
            cluster.hdfs().failover();
          });

      ScanResult scan =
          recording
              .hive
              .datastore(db.name())
              .scan()
              .checks(Check.maxValue("t", "id", 30), Check.notNull("u", "id"))
              .run();

      assertThat(scan.tables()).extracting(TableScan::problem).containsOnlyNulls();
      assertThat(scan.tables())
          .flatExtracting(TableScan::checks)
          .extracting(CheckResult::assertedCount, CheckResult::failedCount)
          .containsExactly(tuple(40L, 10L), tuple(1L, 0L));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "partitionNames", "partitions"})
  void stoppingOneOfTwoMetastoresChangesNoResult(String call) {
    TestDatabase db = TestMetastore.shared().createDatabase();
    manyPartitions(db);

    try (TestMetastore.Replica replica = db.metastore().startReplica();
        Recording recording =
            new Recording(
                HiveConnection.builder(replica.uri() + "," + db.metastore().uri())
                    .allowLocalFiles())) {
      Profile profile = recording.hive.datastore(db.name()).profile();
      ProfileResult before = profile.run();
      recording.beforeMetastoreCall =
          method -> {
            if (method.equals(call)) {
              replica.close();
            }
          };

      assertThat(profile.run()).isEqualTo(before);
      assertThat(before.tables().get(0).rowCount()).isEqualTo(40);
    }
  }

  @Test
  void partitionOverwrittenMidRunIsReadAgain() {
    Cluster cluster = Cluster.a();
    TestDatabase db = cluster.createDatabase();
    TestTable table = manyPartitions(db);
    Path replacement =
        TestMetastore.shared()
            .createDatabase()
            .table("t", "id int")
            .row(1001)
            .create()
            .files()
            .get(0);
    String first = table.location() + "/p=1";

    try (Recording recording = new Recording(cluster.builder())) {
      recording.beforeOpen =
          once(() -> {
            cluster.hdfs().delete(first);
            cluster.hdfs().upload(replacement, first + "/000000_0");
            cluster.hdfs().upload(replacement, first + "/000001_0");
          });

      assertThat(Cluster.sumOfIds(recording.hive, db, "t")).isEqualTo(820L - 1 + 2 * 1001);
    }
  }

  @Test
  void partitionThatKeepsChangingIsAnErrorAndNeverPartOfAnAnswer() {
    TestDatabase db = TestMetastore.shared().createDatabase();
    TestTable table = db.table("t", "id int").row(1).create();
    String firstFile = table.fileLocations().get(0);

    try (Recording recording = new Recording(db)) {
      recording.beforeOpen =
          location -> {
            if (location.equals(firstFile)) {
              table.insert(List.<Object[]>of(new Object[] {2}));
            }
          };

      assertThat(Cluster.sumOfIds(recording.hive, db, "t"))
          .extracting("code")
          .isEqualTo(ErrorCode.TABLE_CHANGED);
      try (RecordReader rows = recording.hive.datastore(db.name()).read("t").open()) {
        assertThatThrownBy(() -> rows.forEachRemaining(row -> {}))
            .extracting("code")
            .isEqualTo(ErrorCode.TABLE_CHANGED);
      }
    }
  }

  @Test
  @Tag("full")
  void twoHundredConnectionsLeaveWhatTwoLeave() throws Exception {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")), "Sockets are counted through /proc");
    Cluster cluster = Cluster.a();
    TestDatabase db = cluster.createDatabase();
    db.table("t", "id int").row(1).create();
    IntFunction<Map<String, Long>> leftAfter =
        connections -> {
          for (int i = 0; i < connections; i++) {
            try (HiveConnection hive = cluster.builder().open()) {
              assertThat(Cluster.sumOfIds(hive, db, "t")).isEqualTo(1L);
            }
          }
          return Footprint.onceSettled();
        };

    Map<String, Long> afterTwo = leftAfter.apply(2);
    Map<String, Long> afterAll = leftAfter.apply(198);

    // Another test's idle threads may end in between, which is why fewer is allowed.
    assertThat(afterAll)
        .allSatisfy(
            (what, count) -> assertThat(count).as(what).isLessThanOrEqualTo(afterTwo.get(what)));
  }

  @Test
  void fileReplacedAfterItWasListedIsNotCalledCorrupt() {
    Cluster cluster = Cluster.a();
    TestDatabase db = cluster.createDatabase();
    String file = db.table("t", "id int").row(1).create().fileLocations().get(0);
    Path longer =
        TestMetastore.shared()
            .createDatabase()
            .table("t", "id int")
            .row(2)
            .row(3)
            .row(4)
            .create()
            .files()
            .get(0);

    try (Recording recording = new Recording(cluster.builder())) {
      recording.beforeOpen = once(() -> cluster.hdfs().upload(longer, file));

      assertThat(Cluster.sumOfIds(recording.hive, db, "t")).isEqualTo(9L);
    }
  }
}
