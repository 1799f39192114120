package dev.propolis.spark;

import static dev.propolis.spark.LocalCluster.RUNNER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.HiveConnection;
import dev.propolis.Scan;
import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.kerberos.Kerberos;
import dev.propolis.result.ScanResult;
import dev.propolis.spi.Runner;
import dev.propolis.storage.hadoop.HadoopOptions;
import dev.propolis.testkit.Protection;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHdfs;
import dev.propolis.testkit.TestKdc;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestS3;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Executors reach storage with what the connection lends them, and nobody else sees that. */
@ExtendWith(LocalCluster.class)
class SecretsTest {
  private static final int DAYS = 40;

  @TempDir Path folder;

  /** Notes what is sent to Spark. */
  private static final class Watcher implements Runner {
    final List<String> titles = new CopyOnWriteArrayList<>();
    final List<Object> sent = new CopyOnWriteArrayList<>();
    volatile Function<Machine, Output> lastTask;
    volatile Runnable beforeFold = () -> {};

    @Override
    public Folded fold(
        String title, List<List<byte[]>> groups, Task task, Merger merger, Listener listener) {
      titles.add(title.replaceFirst(" \\S+$", ""));
      lastTask = machine -> task.run(groups.get(0).get(0), machine);
      try (ObjectOutputStream out =
          new ObjectOutputStream(OutputStream.nullOutputStream()) {
            {
              enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
              sent.add(part);
              return part;
            }
          }) {
        out.writeObject(task);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      beforeFold.run();
      return RUNNER.fold(title, groups, task, merger, listener);
    }

    @Override
    public byte[] reduce(String title, List<Folded> folds, Reducer reducer, Merger merger) {
      return RUNNER.reduce(title, folds, reducer, merger);
    }
  }

  private static void createOrders(TestDatabase db, int days) {
    db.table("orders", "id int")
        .partitionedBy("day int")
        .parameter("jdbc.password", "table-secret")
        .rows(
            IntStream.range(0, days).mapToObj(day -> new Object[] {day % (days - 1), day}).toList())
        .create();
  }

  private static void assertFindsTheRepeat(HiveConnection hive, TestDatabase db, Runner runner) {
    Scan scan = hive.datastore(db.name()).scan().checks(Check.unique("orders", "id"));

    ScanResult result = scan.on(runner).run();

    assertThat(result.tables().get(0).problem()).isNull();
    assertThat(result.tables().get(0).checks().get(0).failedCount()).isEqualTo(2);
    SameResultsTest.assertSame(result, scan.run());
  }

  @Test
  void kerberizedHdfsIsListedAndReadWithATokenThatEndsWithTheRun() throws Exception {
    try (TestKdc kdc = TestKdc.start("SPARK.TEST");
        TestMetastore metastore =
            TestMetastore.builder().kerberos(kdc, Protection.PRIVACY).start();
        TestHdfs hdfs =
            TestHdfs.builder().kerberos(kdc, Protection.PRIVACY).nameservice("warehouse").start()) {
      TestDatabase db = metastore.createDatabase("sales", hdfs, hdfs.uri() + "/sales.db");
      createOrders(db, DAYS);
      Path keytab = kdc.addPrincipal("alice");
      Kerberos alice =
          Kerberos.builder()
              .servicePrincipal(metastore.servicePrincipal())
              .keytab(keytab)
              .krb5Conf(kdc.krb5Conf())
              .build();
      Watcher watcher = new Watcher();
      try (HiveConnection hive =
          HiveConnection.builder(metastore.uri())
              .kerberos(alice)
              .hadoopConf(hdfs.confDirectory())
              .fingerprintKey(new byte[16])
              .open()) {
        assertFindsTheRepeat(hive, db, watcher);

        assertThat(watcher.titles).containsExactly("List", "Read", "List again");
        assertThat(watcher.sent)
            .noneMatch(part -> part instanceof byte[] || part.toString().contains("table-secret"))
            .noneMatch(part -> part.toString().contains(keytab.toString()));
        List<String> tokens =
            watcher.sent.stream()
                .flatMap(part ->
                    part instanceof HadoopOptions.Deputy deputy
                        ? Stream.of(deputy.token())
                        : Stream.empty())
                .distinct()
                .toList();
        assertThat(tokens).hasSize(1);
        assertThat(LocalCluster.logs())
            .contains("Propolis: Read sales.orders")
            .doesNotContain(tokens);
        assertTokenIsWorthless(watcher);

        hdfs.deny("/sales.db/orders/day=7");
        Problem denied =
            hive.datastore("sales").profile().on(RUNNER).run().tables().get(0).problem();
        assertThat(denied.code()).isEqualTo(ErrorCode.ACCESS_DENIED);
        assertThat(denied.message()).contains("user=alice");

        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        watcher.beforeFold =
            () -> {
              hive.close();
              closed.complete(true);
            };
        assertThatThrownBy(hive.datastore("sales").profile().on(watcher)::run)
            .isInstanceOf(PropolisException.class);
        closed.join();
        assertTokenIsWorthless(watcher);
      }
    }
  }

  private void assertTokenIsWorthless(Watcher watcher) {
    assertThatThrownBy(() -> watcher.lastTask.apply(new Runner.Machine(1 << 20, folder)))
        .isInstanceOfSatisfying(
            PropolisException.class,
            e -> assertThat(e.code()).isEqualTo(ErrorCode.STORAGE_AUTHENTICATION_FAILED))
        .hasMessageContaining("delegation token");
  }

  @Test
  @Tag("full")
  void s3IsReadWithTheKeysOfItsBucketAlone() throws Exception {
    try (TestS3 s3 = TestS3.start()) {
      s3.createBucket("lake");
      TestDatabase db = TestMetastore.shared().createDatabase("lake", s3, "s3a://lake/sales.db");
      createOrders(db, 3);
      Watcher watcher = new Watcher();
      try (HiveConnection hive =
          HiveConnection.builder(db.metastore().uri())
              .s3Settings(s3.settings())
              .s3Settings(Map.of("fs.s3a.bucket.other.secret.key", "other-secret"))
              .s3Credentials(s3.accessKey(), s3.secretKey())
              .open()) {
        assertFindsTheRepeat(hive, db, watcher);
      }

      assertThat(watcher.sent).contains(s3.secretKey()).doesNotContain("other-secret");
      assertThat(LocalCluster.logs())
          .contains("Propolis: Read lake.orders")
          .doesNotContain(s3.secretKey());
    }
  }
}
