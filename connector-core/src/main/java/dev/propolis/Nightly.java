package dev.propolis;

import dev.propolis.error.ErrorCode;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.incremental.TableHistory;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.result.Plan;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Scores;
import dev.propolis.result.SyncResult;
import dev.propolis.store.TableKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One execution of a {@link Run}: the sync, and then a few tables at a time. */
final class Nightly {
  // They share the connection's threads and memory, so more would only wait for those.
  private static final int TABLES_AT_ONCE = 8;
  private static final Duration LONGEST_GOODBYE = Duration.ofSeconds(1);

  final Scope scope;
  final Run.Settings settings;
  final Tracker tracker;
  final ScanRun scan;
  private final CheckingJob.Options options;
  private final long startNanos = System.nanoTime();

  Nightly(Scope scope, CheckingJob.Options options, Run.Settings settings, Tracker tracker) {
    this.scope = scope;
    this.options = options;
    this.settings = settings;
    this.tracker = tracker;
    this.scan = new ScanRun(scope, options).withHistory();
  }

  Profile profiler() {
    return new Profile(scope).columns(settings.columns.toArray(String[]::new));
  }

  Plan explain() {
    if (!settings.profiles) {
      return scan.explain(true);
    }
    Selection.Resolved resolved = scan.assignment.resolved();
    List<Plan.TablePlan> tables = new ArrayList<>();
    for (TableName name : resolved.selected()) {
      tables.add(
          scope.read(
              name,
              resolved,
              scan.settings.environment(),
              tracker,
              profiler()::explain,
              (route, problem) -> name.unread(route, problem).plan()));
    }
    return new Plan(tables, scan.explain(false).mistakes());
  }

  RunResult run() {
    HiveConnection connection = scope.connection();
    Selection.Resolved resolved = scan.assignment.resolved();
    SyncResult sync =
        new SyncRun(connection.routes(), connection.workers(), new Tracker()).run(resolved);
    Map<TableName, Object> described = new HashMap<>();
    sync.containers()
        .forEach(table -> described.put(new TableName(table.database(), table.name()), table));
    sync.declined()
        .forEach(table -> described.put(new TableName(table.database(), table.name()), table));
    Set<TableName> tables = new TreeSet<>(resolved.selected());
    tables.addAll(settings.scans ? scan.assignment.tables() : Set.of());
    tracker.expect(tables.size());

    List<TableRun.Outcome> outcomes =
        inParallel(
            tables,
            (name, alarms) -> {
              TableRun.Outcome outcome =
                  new TableRun(this, name, described.get(name), alarms).run();
              tracker.tableDone();
              synchronized (this) {
                if (!outcome.scan().tables().isEmpty()) {
                  options.listener.accept(outcome.scan());
                }
              }
              return outcome;
            });
    List<ScanResult> scans =
        new ArrayList<>(outcomes.stream().map(TableRun.Outcome::scan).toList());
    scans.addAll(settings.scans ? scan.unapplied(scanner -> scanner::failed) : List.of());
    ScanResult scanned = ScanRun.joined(scans);
    ProfileResult profile =
        new ProfileResult(
            outcomes.stream().flatMap(outcome -> Stream.ofNullable(outcome.profile())).toList());
    List<RunResult.Change> changes =
        Stream.concat(
                outcomes.stream().flatMap(outcome -> Stream.ofNullable(outcome.change())),
                retireVanished(resolved).stream())
            .sorted(
                Comparator.comparing(RunResult.Change::database)
                    .thenComparing(RunResult.Change::name))
            .toList();
    return new RunResult(
        connection.name(),
        sync,
        changes,
        profile,
        scanned,
        outcomes.stream().flatMap(outcome -> outcome.anomalies().stream()).toList(),
        Scores.of(profile, scanned),
        outcomes.stream().map(TableRun.Outcome::cost).toList());
  }

  /** How long a table that starts now may take, if there is any limit. */
  Optional<Duration> timeLeft() {
    return Stream.concat(
            Stream.ofNullable(settings.tableDeadline),
            Stream.ofNullable(settings.deadline)
                .map(deadline -> deadline.minusNanos(System.nanoTime() - startNanos)))
        .min(Comparator.naturalOrder());
  }

  private <T> List<T> inParallel(
      Set<TableName> tables, BiFunction<TableName, ScheduledExecutorService, T> work) {
    ExecutorService threads =
        Executors.newFixedThreadPool(
            Math.min(TABLES_AT_ONCE, 2 * scope.connection().workers().allowance().threads()),
            task -> Workers.daemon("propolis-table", task));
    ScheduledExecutorService alarms =
        Executors.newSingleThreadScheduledExecutor(
            task -> Workers.daemon("propolis-deadline", task));
    // In the order in which they end, so that trouble that stops everything does so at once.
    CompletionService<Map.Entry<TableName, T>> ended = new ExecutorCompletionService<>(threads);
    try {
      List<Future<Map.Entry<TableName, T>>> started =
          tables.stream()
              .map(name -> ended.submit(() -> Map.entry(name, work.apply(name, alarms))))
              .toList();
      Map<TableName, T> results = new TreeMap<>();
      while (results.size() < started.size()) {
        Map.Entry<TableName, T> result = Lookahead.resultOf(ended.take());
        results.put(result.getKey(), result.getValue());
      }
      return List.copyOf(results.values());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    } finally {
      stop(threads);
      alarms.shutdownNow();
    }
  }

  /** Waits a moment, so that the tables' locks are free when the run returns. */
  private static void stop(ExecutorService threads) {
    threads.shutdownNow();
    boolean interrupted = Thread.interrupted();
    try {
      threads.awaitTermination(LONGEST_GOODBYE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** A table is gone only if the metastore has answered, and its answer lacks the table. */
  private List<RunResult.Change> retireVanished(Selection.Resolved resolved) {
    HiveConnection connection = scope.connection();
    List<String> databases = connection.routes().catalog().databases();
    List<RunResult.Change> gone = new ArrayList<>();
    for (TableKey key : History.of(settings.store).tables()) {
      List<String> listed =
          databases.contains(key.database()) ? resolved.known().get(key.database()) : List.of();
      if (key.connection().equals(connection.name())
          && scope.selection().covers(new TableName(key.database(), key.table()))
          && listed != null
          && !listed.contains(key.table())) {
        settings
            .store
            .tryLock(key)
            .ifPresent(lock -> {
              try (lock) {
                TableHistory history = new TableHistory(settings.store, key);
                history
                    .summary()
                    .filter(summary -> !summary.retired() && isUnknown(key))
                    .ifPresent(summary -> {
                      history.retire(summary);
                      gone.add(
                          new RunResult.Change(
                              key.database(), key.table(), RunResult.Change.Kind.GONE, List.of()));
                    });
              }
            });
      }
    }
    return gone;
  }

  /** Asks once more, since the listing is as old as the run, and may have been filtered. */
  private boolean isUnknown(TableKey key) {
    return Job.isolated(
        () -> {
          scope.connection().routes().catalog().table(key.database(), key.table());
          return false;
        },
        problem -> problem.code() == ErrorCode.UNKNOWN_TABLE);
  }
}
