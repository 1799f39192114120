package dev.propolis.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.propolis.HiveConnection;
import dev.propolis.store.Store;
import dev.propolis.store.sql.SqlStore;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestS3;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Eight connections, each used by two threads, in a heap of 1 GB. In every round the metastore is
 * killed and started again, S3 stalls, and a connection is replaced. Afterwards every connection
 * must work again.
 */
class LoadIT {
  private static final int CONNECTIONS = 8;
  private static final int TABLES = Integer.getInteger("load.tables");
  private static final int SECONDS = Integer.getInteger("load.seconds");
  private static final int ROUNDS = Math.max(2, SECONDS / 120);
  // Hadoop waits for S3 at least this long, so only in a long run do requests time out.
  private static final Duration TIMEOUT = Duration.ofSeconds(15);
  private static final Duration STALL =
      SECONDS < 60 ? Duration.ofSeconds(2) : TIMEOUT.multipliedBy(2).plusSeconds(5);
  // They grow with the work at hand, each up to its size.
  private static final String POOLS =
      "propolis-(compute|io|fetch)-.*|s3a-transfer-.*|sdk-ScheduledExecutor-.*|IPC .*";
  private static final int POOLED_PER_CONNECTION = 2 + 32 + 32 + 32 + 5 + 4;

  private final Operations operations = new Operations();
  private final List<LoadTable> tables = new ArrayList<>();
  private final List<HiveConnection> connections = new ArrayList<>();

  /** What the JVM holds while the connections are open, and nothing is running. */
  private record Footprint(long heapMegabytes, long threads, long pooledThreads, long files) {
    static Footprint now() {
      System.gc();
      List<String> names =
          Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
      return new Footprint(
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
          names.stream().filter(name -> !name.matches(POOLS + "|testkit-relay")).count(),
          names.stream().filter(name -> name.matches(POOLS)).count(),
          ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
              .getOpenFileDescriptorCount());
    }
  }

  @Test
  void everyResultIsRightOrANamedErrorAndNothingPilesUp(@TempDir Path folder) throws Exception {
    try (TestS3 s3 = TestS3.start();
        Store store = SqlStore.inDirectory(folder)) {
      createTables(s3);
      Supplier<HiveConnection> open =
          () ->
              Servers.connection()
                  .allowLocalFiles()
                  .s3Settings(s3.settings())
                  .s3Credentials(s3.accessKey(), s3.secretKey())
                  .memory(32 << 20)
                  .spillDirectory(folder)
                  .threads(2)
                  .timeout(TIMEOUT)
                  .open();
      List<Footprint> footprints = new ArrayList<>();
      long socketsBefore = sockets();
      try {
        Stream.generate(open).limit(CONNECTIONS).forEach(connections::add);
        for (int round = 0; round < ROUNDS; round++) {
          connections.set(round % CONNECTIONS, open.get()).close();
          runRound(round, s3, store);
          // The first four tables are sound, and lie on all kinds of storage.
          connections.forEach(hive ->
              tables.subList(0, 4).forEach(table -> Operations.requireRight(hive, store, table)));
          s3.clearRequests();
          footprints.add(Footprint.now());
          System.out.printf("Round %d: %s, %s%n", round, footprints.getLast(), operations.outcomes);
        }
      } finally {
        connections.forEach(HiveConnection::close);
      }

      assertThat(operations.outcomes).containsKeys("right", "cancelled", "CORRUPT_FILE");
      assertFlat(footprints, Footprint::heapMegabytes, 20);
      assertFlat(footprints, Footprint::threads, 10);
      assertThat(footprints)
          .allMatch(held -> held.pooledThreads() <= CONNECTIONS * POOLED_PER_CONNECTION);
      assertFlat(footprints, Footprint::files, 200);
      assertPoolsEnd();
      assertThat(sockets()).as("sockets").isLessThanOrEqualTo(socketsBefore + 4);
    }
  }

  /** None where there is no /proc. */
  private static long sockets() {
    return Stream.ofNullable(new File("/proc/self/fd").listFiles())
        .flatMap(Stream::of)
        .filter(descriptor -> {
          try {
            return Files.readSymbolicLink(descriptor.toPath()).toString().startsWith("socket:");
          } catch (IOException closedMeanwhile) {
            return false;
          }
        })
        .count();
  }

  private void createTables(TestS3 s3) {
    s3.createBucket("lake");
    TestDatabase local = Servers.METASTORE.createDatabase("on_disk");
    TestDatabase onS3 = Servers.METASTORE.createDatabase("on_s3", s3, "s3a://lake/load.db");
    TestDatabase onHdfs =
        Servers.METASTORE.createDatabase("on_hdfs", Servers.HDFS, Servers.HDFS.uri() + "/load.db");
    List<TestDatabase> databases = List.of(local, onS3, local, onHdfs);
    IntStream.range(0, TABLES)
        .forEach(i -> tables.add(LoadTable.create(databases.get(i % 4), i, i % 2 == 0)));
  }

  private void runRound(int round, TestS3 s3, Store store) throws Exception {
    Instant end = Instant.now().plusSeconds(SECONDS / ROUNDS);
    AtomicBoolean isOver = new AtomicBoolean();
    List<Future<?>> users = new ArrayList<>();
    // Closing the pool would wait for ever for a user that is stuck.
    ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    try {
      for (int user = 0; user < 2 * CONNECTIONS; user++) {
        HiveConnection hive = connections.get(user % CONNECTIONS);
        Random random = new Random(100L * round + user);
        users.add(
            threads.submit(() -> {
              while (!isOver.get()) {
                operations.runOne(hive, store, tables.get(random.nextInt(TABLES)), random);
                Thread.sleep(random.nextInt(400));
              }
              return null;
            }));
      }
      try {
        Thread.sleep(Duration.between(Instant.now(), end).dividedBy(5));
        s3.delay(STALL);
        Thread.sleep(STALL);
        s3.delay(Duration.ZERO);
        Servers.METASTORE.restart();
        Thread.sleep(Math.max(1_000, Duration.between(Instant.now(), end).toMillis()));
      } finally {
        isOver.set(true);
      }
      for (Future<?> user : users) {
        user.get(2, TimeUnit.MINUTES);
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
  }

  /**
   * The last quarter's lowest figure is near the first quarter's highest, which a leak would
   * outgrow.
   */
  private static void assertFlat(
      List<Footprint> footprints, ToLongFunction<Footprint> figure, long slack) {
    long early =
        footprints.stream()
            .limit(Math.max(1, footprints.size() / 4))
            .mapToLong(figure)
            .max()
            .orElseThrow();
    long late =
        footprints.reversed().stream()
            .limit(Math.max(1, footprints.size() / 4))
            .mapToLong(figure)
            .min()
            .orElseThrow();
    assertThat(late).as("%s", footprints).isLessThanOrEqualTo(early + slack);
  }

  private static void assertPoolsEnd() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("propolis-.*|" + POOLS)) {
        assertThat(thread.join(Duration.ofSeconds(30))).as("%s has ended", thread).isTrue();
      }
    }
  }
}
