package dev.propolis;

import static java.util.stream.Collectors.toSet;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.incremental.Basis;
import dev.propolis.internal.incremental.Changes;
import dev.propolis.internal.incremental.Increments;
import dev.propolis.internal.incremental.Lifecycle;
import dev.propolis.internal.incremental.Metric;
import dev.propolis.internal.incremental.TableHistory;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.scan.TableScanner;
import dev.propolis.internal.scan.UnreadTable;
import dev.propolis.internal.source.FileTable;
import dev.propolis.internal.source.Limits;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.support.Fingerprints;
import dev.propolis.result.Route;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Snapshot;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableStatus;
import dev.propolis.result.TableSummary;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table's part in a run: under its lock, it is read, and then all that was found is committed
 * at once.
 */
final class TableRun {
  private static final ScanResult NO_SCAN = new ScanResult(List.of(), List.of());

  private final Nightly run;
  private final TableName name;
  private final TableHistory history;
  private final @Nullable Object description;
  private final ScheduledExecutorService timers;
  private final Scope scope;
  private final HiveConnection connection;
  private final Filter where;
  private final @Nullable TableScanner scanner;
  private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
  private int attempts;
  private Map<String, Basis> bases = Map.of();

  record Outcome(
      @Nullable TableProfile profile,
      ScanResult scan,
      List<TrackedAnomaly> anomalies,
      RunResult.@Nullable Change change,
      RunResult.Cost cost) {}

  /** The description is a container, a declined table, or absent if the sync has none. */
  TableRun(
      Nightly run, TableName name, @Nullable Object description, ScheduledExecutorService timers) {
    this.run = run;
    this.name = name;
    this.description = description;
    this.timers = timers;
    this.scope = run.scope.forTable(name);
    this.connection = scope.connection();
    this.history =
        new TableHistory(
            run.settings.store, new TableKey(connection.name(), name.database(), name.name()));
    this.where = scope.filter(run.scan.settings.environment());
    Supplier<List<Snapshot>> snapshots =
        () ->
            history.snapshots().stream()
                .filter(snapshot -> snapshot.scope().equals(standingScope()))
                .toList();
    this.scanner =
        run.settings.scans && run.scan.assignment.tables().contains(name)
            ? run.scan.scanner(name).withHistory(snapshots)
            : null;
  }

  Outcome run() {
    long start = System.nanoTime();
    Function<Findings, RunResult.Cost> cost =
        found ->
            new RunResult.Cost(
                name.database(),
                name.name(),
                Duration.ofNanos(System.nanoTime() - start).toMillis(),
                found.files(),
                found.bytes(),
                Math.max(0, attempts - 1));
    return Job.isolated(
        () -> {
          run.scan.assignment.resolved().require(name);
          try (Store.Lock unused = history.lock()) {
            TableSummary before =
                history.summary().map(stored -> history.remasked(stored, masks())).orElse(null);
            Findings found = readInTime();
            TableSummary after = commit(before, found);
            return new Outcome(
                found.profile(),
                found.scan(),
                run.settings.scans ? after.anomalies() : List.of(),
                Changes.between(before, after).orElse(null),
                cost.apply(found));
          }
        },
        problem -> {
          Findings none = failed(connection.routes().first(), problem);
          return new Outcome(
              run.scan.assignment.resolved().selected().contains(name) ? none.profile() : null,
              none.scan(),
              List.of(),
              null,
              cost.apply(none));
        });
  }

  private String standingScope() {
    return scope.filters().isEmpty() && scope.limits().equals(Limits.NONE)
        ? ""
        : Fingerprints.hexOf(
            scope.filters().stream().map(run.scan.settings.environment()::standing).toList(),
            scope.limits());
  }

  private String masks() {
    return Fingerprints.hexOf(connection.privacy().signature(name.database(), name.name()));
  }

  private Findings readInTime() {
    Problem late =
        new Problem(
            ErrorCode.DEADLINE,
            null,
            "The deadline came before "
                + name
                + " was finished. The next run goes on from its finished partitions, but a check that needs all keys at once starts afresh.");
    Duration left = run.timeLeft().orElse(Duration.ofDays(36_500));
    if (left.isNegative()) {
      return failed(connection.routes().first(), late);
    }
    try (Alarm alarm = new Alarm(timers, left)) {
      try {
        return scope.read(
            name,
            run.scan.assignment.resolved(),
            run.scan.settings.environment(),
            run.tracker,
            this::read,
            this::failed);
      } catch (PropolisException e) {
        if (!alarm.rang()) {
          throw e;
        }
        return failed(connection.routes().first(), late);
      }
    }
  }

  private Findings failed(Route route, Problem problem) {
    UnreadTable unread = name.unread(route, problem);
    return new Findings(
        run.settings.profiles ? unread.profile() : null,
        scanner == null ? NO_SCAN : run.scan.noted(scanner.failed(route, problem)),
        unread,
        bases,
        Lifecycle::stillOpen,
        0,
        0);
  }

  private Findings read(Pass pass) {
    Table table = pass.table();
    attempts += table.route() == Route.NATIVE || attempts == 0 ? 1 : 0;

    Profile profiler = run.profiler();
    // A query has no files to compare, and the first rows of a partition are no state of it.
    if (!(table instanceof FileTable) || scope.limits().cutsPartitions()) {
      TableProfile profile = run.settings.profiles ? profiler.profile(pass, run.tracker) : null;
      Pass again = pass.again(table.limitTo(scope.limits(), where), run.tracker);
      ScanResult scan = scanner == null ? NO_SCAN : noted(scanner.scan(again));
      return found(
          table,
          profile,
          scan,
          partition -> where.equals(Filter.NONE) && !table.isPartial(),
          partition -> false);
    }
    boolean onlyChoosesPartitions =
        where.equals(Filter.NONE)
            || (table.partitionKeys().containsAll(where.bind(table.schema(), table::warn).fields())
                && !table.partitionKeys().isEmpty());
    Increments increments =
        new Increments(
            pass,
            connection.privacy().of(table),
            history.store(),
            history.key(),
            masks() + connection.zone() + (onlyChoosesPartitions ? "" : where),
            run.settings.full);
    increments.files().warn();
    Supplier<TableProfile> profile =
        run.settings.profiles ? profiler.incrementally(pass, increments) : null;
    ScanResult scan = scanner == null ? NO_SCAN : noted(scanner.scan(pass, increments));
    increments.complete();
    table.countFiles(increments.filesRead());
    increments.tidy(
        Stream.of(Metric.Kind.values())
            .filter(kind -> kind == Metric.Kind.CHECK ? run.settings.scans : run.settings.profiles)
            .collect(toSet()));
    Set<String> seen = increments.partitionsOf(Filter.NONE);
    Set<String> absent = increments.files().withoutDirectory();
    boolean sawAll = where.equals(Filter.NONE) && !table.isPartial();
    return found(
        table,
        profile == null ? null : profile.get(),
        scan,
        partition -> sawAll || (onlyChoosesPartitions && seen.contains(partition)),
        partition ->
            (partition.isEmpty() || partition.equals(Masking.MASKED))
                ? !absent.isEmpty()
                : absent.contains(partition));
  }

  private ScanResult noted(TableScanner.Outcome<ScanResult> outcome) {
    bases = outcome.bases();
    return run.scan.noted(outcome);
  }

  private Findings found(
      Table table,
      @Nullable TableProfile profile,
      ScanResult scan,
      Predicate<String> sawWhole,
      Predicate<String> lacksDirectory) {
    // The latest partitions are a standing window, whichever they are tonight.
    String window =
        where.equals(Filter.NONE) && scope.limits().latestPartitions() == Long.MAX_VALUE
            ? ""
            : Fingerprints.hexOf(where, scope.limits().latestPartitions());
    TableScan scanned =
        scan.tables().isEmpty()
            ? new TableScan(
                name.database(),
                name.name(),
                table.route(),
                TableStatus.OK,
                null,
                false,
                0,
                0,
                0,
                List.of(),
                List.of())
            : scan.tables().get(0);
    return new Findings(
        profile,
        scan,
        null,
        bases,
        new Lifecycle(
                scanned,
                scan.anomalies(),
                window,
                bases,
                sawWhole,
                partition -> table.isCut() || lacksDirectory.test(partition),
                now,
                now.minus(run.settings.retention))
            ::after,
        table.filesRead(),
        table.bytesRead());
  }

  private TableSummary commit(@Nullable TableSummary before, Findings found) {
    TableSummary after =
        found.summary(history.key(), now, description, before, masks(), run.settings);
    LocalDate day = run.scan.settings.environment().now().toLocalDate();
    history.commit(
        after, found.snapshot(after, day, standingScope()), now.minus(run.settings.retention));
    return after;
  }
}
