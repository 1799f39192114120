package dev.propolis.store.sql;

import static dev.propolis.store.sql.OtherProcess.table;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.entry;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What holds on every database. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class StoreContract {
  static final TableKey ORDERS = table("orders");
  static final TableKey ITEMS = table("items");
  static final byte[] ONE = {1};
  static final byte[] TWO = {2};

  @TempDir Path scratch;
  String location;
  Store store;

  /** Where there is no store yet. */
  abstract String newLocation() throws Exception;

  /** What lies behind {@link #location}. */
  abstract Database database();

  @BeforeEach
  void open() throws Exception {
    location = newLocation();
    store = SqlStore.open(location);
  }

  @AfterEach
  void close() {
    if (store != null) {
      store.close();
    }
  }

  @Test
  void knowsNothingAtFirst() {
    assertThat(store.tables()).isEmpty();
    assertUnknown(ORDERS);
  }

  private void assertUnknown(TableKey table) {
    assertThat(store.summary(table)).isEmpty();
    assertThat(store.snapshots(table)).isEmpty();
    assertThat(store.stateNames(table)).isEmpty();
    assertThat(store.states(table, "p", Set.of("a"))).isEmpty();
  }

  private void fill(TableKey table) {
    store.changeStates(table, "p", Set.of(), Map.of("a", ONE));
    store.commit(table, "summary", "snapshot", Instant.EPOCH, Instant.MIN);
  }

  private void assertFilled(TableKey table) {
    assertThat(store.summary(table)).contains("summary");
    assertThat(store.snapshots(table)).containsExactly("snapshot");
    assertThat(store.states(table, "p", Set.of("a"))).containsOnly(entry("a", ONE));
  }

  @Test
  void keepsEverythingWhenItIsOpenedAgain() {
    fill(ORDERS);
    store.close();
    store = SqlStore.open(location);

    assertThat(store.tables()).containsExactly(ORDERS);
    assertFilled(ORDERS);
  }

  @Test
  void changesAllOfATablesSnapshotsOrNone() {
    fill(ITEMS);
    Stream.of("a", "b")
        .forEach(text -> store.commit(ORDERS, "summary", text, Instant.EPOCH, Instant.MIN));

    assertThatThrownBy(() -> store.changeSnapshots(ORDERS, text -> "" + 1 / (text.charAt(0) - 'b')))
        .isInstanceOf(ArithmeticException.class);
    store.changeSnapshots(ORDERS, text -> text + "\0");

    assertThat(store.snapshots(ORDERS)).containsExactly("a\0", "b\0");
    assertFilled(ITEMS);
  }

  @Test
  void listsOnlyTablesWithASummary() {
    store.changeStates(ITEMS, "p", Set.of(), Map.of("a", ONE));
    store.commit(ORDERS, "old");
    store.commit(ORDERS, "new");

    assertThat(store.tables()).containsExactly(ORDERS);
    assertThat(store.summary(ORDERS)).contains("new");
    assertThat(store.snapshots(ORDERS)).isEmpty();
  }

  @Test
  void keepsSnapshotsInTheOrderOfTheirCommitsAndForgetsOnlyEarlierOnes() {
    Instant noon = Instant.parse("2026-03-01T12:00:00.5Z");
    fill(ITEMS);
    store.commit(ORDERS, "", "later", noon.plusSeconds(1), Instant.MIN);
    store.commit(ORDERS, "", "earlier", noon.minusNanos(1), Instant.MIN);
    store.commit(ORDERS, "", "noon", noon, Instant.MIN);
    assertThat(store.snapshots(ORDERS)).containsExactly("later", "earlier", "noon");

    store.commit(ORDERS, "", "noon again", noon, noon);

    assertThat(store.snapshots(ORDERS)).containsExactly("later", "noon", "noon again");
    assertFilled(ITEMS);
  }

  @Test
  void deletesStatesAndThenSavesOthers() {
    store.changeStates(ORDERS, "p", Set.of(), Map.of("a", ONE, "b", ONE, "c", ONE, "d", ONE));
    store.changeStates(ORDERS, "q", Set.of(), Map.of("a", ONE));
    store.changeStates(ORDERS, "p", Set.of("a", "b", "absent"), Map.of("b", TWO, "c", new byte[0]));

    assertThat(store.states(ORDERS, "p", Set.of("a", "b", "c")))
        .containsOnly(entry("b", TWO), entry("c", new byte[0]));
    assertThat(store.states(ORDERS, "p", Set.of())).isEmpty();
    assertThat(store.stateNames(ORDERS))
        .isEqualTo(Map.of("p", Set.of("b", "c", "d"), "q", Set.of("a")));

    store.changeStates(ORDERS, "q", Set.of("a"), Map.of());
    assertThat(store.stateNames(ORDERS)).containsOnlyKeys("p");
  }

  @Test
  void takesMoreNamesThanAStatementDoes() {
    store.changeStates(ORDERS, "p", Set.of(), Map.of("7", ONE, "unwanted", TWO));
    Set<String> names = IntStream.range(0, 70_000).mapToObj(String::valueOf).collect(toSet());

    assertThat(store.states(ORDERS, "p", names)).containsOnly(entry("7", ONE));
  }

  @Test
  void undoesAChangeThatFailsHalfway() {
    fill(ORDERS);

    assertThatThrownBy(
            () -> store.changeStates(ORDERS, "p", Set.of("a"), Collections.singletonMap("b", null)))
        .isInstanceOf(NullPointerException.class);

    assertFilled(ORDERS);
  }

  @Test
  void deletesOneTableWhole() {
    fill(ORDERS);
    fill(ITEMS);

    store.delete(ORDERS);

    assertThat(store.tables()).containsExactly(ITEMS);
    assertUnknown(ORDERS);
    assertFilled(ITEMS);
  }

  @Test
  void keepsAnyNameAndAnyText() {
    String incompressible =
        new Random(1).ints(100_000, 0, 0x10000).mapToObj(Character::toString).collect(joining());
    List<String> texts =
        List.of(
            "",
            "\0",
            "a\0b",
            "a",
            "A",
            "a ",
            "'; --",
            "?",
            "\ud800",
            "\udc00\ud800",
            "\uffff0041",
            "🐝ı",
            incompressible);
    for (String text : texts) {
      TableKey table = new TableKey(text, text, text);
      store.commit(table, text, text, Instant.EPOCH, Instant.MIN);
      store.changeStates(table, text, Set.of(), Map.of(text, ONE));
    }

    assertThat(store.tables()).hasSameSizeAs(texts);
    for (String text : texts) {
      TableKey table = new TableKey(text, text, text);
      assertThat(store.tables()).contains(table);
      assertThat(store.summary(table)).contains(text);
      assertThat(store.snapshots(table)).containsExactly(text);
      assertThat(store.stateNames(table)).isEqualTo(Map.of(text, Set.of(text)));
      assertThat(store.states(table, text, Set.of(text))).containsOnly(entry(text, ONE));
    }
  }

  @Test
  void keepsApartKeysThatReadAlike() {
    List<TableKey> tables =
        List.of(
            new TableKey("a", "b.c", "d"),
            new TableKey("a", "b", "c.d"),
            new TableKey("a", "b\0c", "d"),
            new TableKey("a", "b", "c\0d"),
            new TableKey("other", "b", "c.d"));
    for (TableKey table : tables) {
      assertThat(store.tryLock(table)).isPresent();
      fill(table);
    }

    assertThat(store.tables()).containsExactlyInAnyOrderElementsOf(tables);
  }

  @Test
  void loadsAYearOfStatesQuickly() {
    Map<String, byte[]> states = new HashMap<>(Map.of("profile", OtherProcess.state(1)));
    IntStream.range(0, 32).forEach(check -> states.put("check" + check, new byte[50]));
    IntStream.range(0, 365)
        .forEach(day -> store.changeStates(ORDERS, "day=" + day, Set.of(), states));
    long start = System.nanoTime();

    int loaded =
        store.stateNames(ORDERS).entrySet().parallelStream()
            .mapToInt(day -> store.states(ORDERS, day.getKey(), day.getValue()).size())
            .sum();

    assertThat(loaded).isEqualTo(365 * 33);
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(10));
  }

  @Test
  void servesManyThreadsOfTwoStores() throws Exception {
    try (Store other = SqlStore.open(location)) {
      atOnce(
          12,
          thread -> {
            Store mine = thread % 2 == 0 ? store : other;
            try (Store.Lock _ = mine.tryLock(table("t" + thread)).orElseThrow()) {
              for (int round = 0; round < 10; round++) {
                mine.changeStates(table("t" + thread), "p" + round, Set.of(), Map.of("a", ONE));
                mine.commit(ORDERS, "", thread + "/" + round, Instant.EPOCH, Instant.MIN);
              }
              return assertThat(mine.stateNames(table("t" + thread))).hasSize(10);
            }
          });
    }

    assertThat(store.snapshots(ORDERS)).hasSize(120).doesNotHaveDuplicates();
  }

  @Test
  void givesALockToOneHolderAtATime() throws Exception {
    try (Store other = SqlStore.open(location)) {
      List<Store.Lock> won =
          atOnce(8, thread -> (thread % 2 == 0 ? store : other).tryLock(ORDERS)).stream()
              .flatMap(Optional::stream)
              .toList();
      assertThat(won).hasSize(1);
      assertThat(other.tryLock(ITEMS)).isPresent();

      won.get(0).close();
      assertThat(other.tryLock(ORDERS)).isPresent();
      won.get(0).close();
      assertThat(store.tryLock(ORDERS)).isEmpty();
    }

    assertThat(store.tryLock(ORDERS)).isPresent();
  }

  @Test
  void locksHoldAcrossProcessesAndDieWithThem() throws Exception {
    try (OtherProcess other = new OtherProcess(location, scratch)) {
      Store.Lock lock = store.tryLock(ORDERS).orElseThrow();
      // Each of these could drop the process's file locks.
      SqlStore.open(location).close();
      Thread.currentThread().interrupt();
      store.tryLock(ITEMS).orElseThrow().close();
      assertThat(Thread.interrupted()).isTrue();

      assertThat(other.ask("open")).isEqualTo("opened");
      assertThat(other.ask("lock orders")).isEqualTo("busy");
      assertThat(other.ask("lock items")).isEqualTo("locked");
      lock.close();
      assertThat(other.ask("lock orders")).isEqualTo("locked");
      assertThat(store.tryLock(ORDERS)).isEmpty();

      other.tell("write orders");
      for (int round = 0; round < 10; round++) {
        assertThat(other.answer()).isEqualTo(String.valueOf(round));
        store.commit(table("bystander"), "written meanwhile");
      }
      other.kill();
    }

    // A server takes a moment to notice.
    Instant deadline = Instant.now().plusSeconds(10);
    while (store.tryLock(ORDERS).isEmpty()) {
      assertThat(Instant.now()).isBefore(deadline);
      Thread.sleep(10);
    }
    assertWholeRounds(10);
  }

  /** Of what {@link OtherProcess} wrote, all that it reported is there, and nothing by half. */
  void assertWholeRounds(int reported) {
    List<String> snapshots = store.snapshots(ORDERS);
    assertThat(snapshots)
        .hasSizeGreaterThanOrEqualTo(reported)
        .isEqualTo(IntStream.range(0, snapshots.size()).mapToObj(String::valueOf).toList());
    assertThat(store.summary(ORDERS)).contains(snapshots.get(snapshots.size() - 1));
    assertThat(store.stateNames(ORDERS).keySet())
        .containsAll(snapshots)
        .allSatisfy(round -> {
          Map<String, byte[]> states = store.states(ORDERS, round, Set.of("a", "b"));
          assertThat(states.get("a"))
              .isEqualTo(states.get("b"))
              .isEqualTo(OtherProcess.state(Integer.parseInt(round)));
        });
  }

  @Test
  void isCreatedOnceWhenProcessesAndThreadsStartTogether() throws Exception {
    String fresh = newLocation();
    try (OtherProcess first = new OtherProcess(fresh, scratch);
        OtherProcess second = new OtherProcess(fresh, scratch)) {
      // So that loading the driver does not spread them out.
      first.tell("warm " + location);
      second.tell("warm " + location);
      assertThat(List.of(first.answer(), second.answer())).containsOnly("ready");

      first.tell("open");
      second.tell("open");
      List<List<TableKey>> seen =
          atOnce(
              4,
              thread -> {
                try (Store opened = SqlStore.open(fresh)) {
                  return opened.tables();
                }
              });

      assertThat(seen).containsOnly(List.of());
      assertThat(List.of(first.answer(), second.answer())).containsOnly("opened");
    }
  }

  @Test
  void servesAnInterruptedThreadAndLeavesItInterrupted() {
    store.close();
    Thread.currentThread().interrupt();
    try {
      store = SqlStore.open(location);
      try (Store.Lock _ = store.tryLock(ORDERS).orElseThrow()) {
        fill(ORDERS);
        assertFilled(ORDERS);
      }
      assertThat(store.tryLock(ORDERS)).isPresent();
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void failsClearlyOnceItIsClosed() {
    Store.Lock lock = store.tryLock(ORDERS).orElseThrow();
    store.close();
    lock.close();

    assertThat(failureOf(store::tables)).contains("it is closed. Open it again.");
    assertThat(failureOf(() -> store.commit(ORDERS, "")))
        .contains("hive:sales.orders", "it is closed");
    assertThat(failureOf(() -> store.tryLock(ORDERS))).contains("it is closed");
  }

  @Test
  void refusesAStoreOfANewerVersion() throws Exception {
    migrate("ALTER TABLE propolis_tables ADD COLUMN note {bytes}");

    assertThat(failureOf(() -> SqlStore.open(location)))
        .contains("has version " + (Migrations.ALL.size() + 1), "Upgrade Propolis");
  }

  @Test
  void migratesWholeOrNotAtAllAndKeepsTheData() throws Exception {
    fill(ORDERS);
    String addColumn = "ALTER TABLE propolis_tables ADD COLUMN note {bytes}";

    assertThatThrownBy(() -> migrate(addColumn, "DROP TABLE absent"))
        .isInstanceOf(SQLException.class);
    SqlStore.open(location).close();
    migrate(addColumn);
    migrate(addColumn, "UPDATE propolis_tables SET note = summary");

    assertFilled(ORDERS);
  }

  /** As a later version would. */
  private void migrate(String... later) throws SQLException, IOException {
    Database database = database();
    try {
      database.open();
      Migrations.apply(database, Stream.concat(Migrations.ALL.stream(), Stream.of(later)).toList());
    } finally {
      database.close();
    }
  }

  /** The message, after a check that neither it nor a cause shows the password. */
  static String failureOf(ThrowingCallable call) {
    PropolisException failure = catchThrowableOfType(PropolisException.class, call);
    assertThat(failure).isNotNull();
    assertThat(failure.code()).isEqualTo(ErrorCode.STORE_ERROR);
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain("s3cret");
    return failure.getMessage();
  }

  static <T> List<T> atOnce(int threads, IntFunction<T> work) throws Exception {
    CyclicBarrier start = new CyclicBarrier(threads);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Callable<T>> tasks = new ArrayList<>();
      IntStream.range(0, threads)
          .forEach(thread ->
              tasks.add(() -> {
                start.await();
                return work.apply(thread);
              }));
      List<T> results = new ArrayList<>();
      for (Future<T> result : pool.invokeAll(tasks)) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }
}
