package dev.propolis;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.scan.Reference;
import dev.propolis.internal.scan.Rules;
import dev.propolis.internal.scan.ScanSettings;
import dev.propolis.internal.scan.TableScanner;
import dev.propolis.internal.source.Table;
import dev.propolis.result.Plan;
import dev.propolis.result.Route;
import dev.propolis.result.ScanResult;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a scan, table by table. */
final class ScanRun {
  private final Scope scope;
  private final CheckingJob.Options options;
  final ScanSettings settings;
  final CheckAssignment assignment;
  private boolean hasHistory;
  private final Set<Check> applied = Collections.newSetFromMap(new IdentityHashMap<>());

  ScanRun(Scope scope, CheckingJob.Options options) {
    this.scope = scope;
    this.options = options;
    this.settings = settings(scope, options);
    this.assignment =
        new CheckAssignment(
            scope.connection().routes().catalog(), scope.selection(), options.checks);
  }

  static ScanSettings settings(Scope scope, CheckingJob.Options options) {
    HiveConnection connection = scope.connection();
    LocalDateTime start = connection.now();
    return new ScanSettings(
        new Rules(options.rules),
        scope.environment(start),
        start,
        connection.zone(),
        connection.privacy(),
        options.recordAnomalies,
        options.sourceRecords,
        (datastore, database, table) -> findReference(scope, options, datastore, database, table));
  }

  ScanRun requireChecks() {
    assignment.requireChecks(!options.checks.isEmpty());
    return this;
  }

  /** Lets the rules that need history be bound. */
  ScanRun withHistory() {
    hasHistory = true;
    return this;
  }

  ScanResult scan(Tracker tracker) {
    return joined(
        forEachTable(
            tracker,
            TableScanner::scan,
            scanner -> scanner::failed,
            result -> {
              if (!result.tables().isEmpty()) {
                options.listener.accept(result);
              }
            }));
  }

  static ScanResult joined(List<ScanResult> results) {
    return new ScanResult(
        results.stream().flatMap(result -> result.tables().stream()).toList(),
        results.stream().flatMap(result -> result.anomalies().stream()).toList());
  }

  Plan explain(boolean measures) {
    List<Plan> plans =
        forEachTable(
            new Tracker(),
            (scanner, pass) -> scanner.explain(pass, measures),
            scanner -> scanner::unplanned,
            plan -> {});
    return new Plan(
        plans.stream().flatMap(plan -> plan.tables().stream()).toList(),
        plans.stream().flatMap(plan -> plan.mistakes().stream()).toList());
  }

  TableScanner scanner(TableName name) {
    return new TableScanner(
        name.database(),
        name.name(),
        assignment.checksOf(name),
        settings,
        hasHistory ? List::of : null);
  }

  /** Notes which checks found a column. */
  synchronized <T> T noted(TableScanner.Outcome<T> outcome) {
    applied.addAll(outcome.applied());
    return outcome.result();
  }

  private <T> List<T> forEachTable(
      Tracker tracker,
      BiFunction<TableScanner, Pass, TableScanner.Outcome<T>> work,
      Function<TableScanner, BiFunction<Route, Problem, TableScanner.Outcome<T>>> onProblem,
      Consumer<T> listener) {
    List<T> results =
        tracker.forEach(
            assignment.tables(),
            name -> {
              TableScanner scanner = scanner(name);
              T result =
                  noted(
                      scope.read(
                          name,
                          assignment.resolved(),
                          settings.environment(),
                          tracker,
                          pass -> work.apply(scanner, pass),
                          onProblem.apply(scanner)));
              listener.accept(result);
              return result;
            });
    unapplied(onProblem).forEach(listener.andThen(results::add));
    return results;
  }

  /** A pattern that fits no column anywhere must not pass in silence. */
  synchronized <T> List<T> unapplied(
      Function<TableScanner, BiFunction<Route, Problem, TableScanner.Outcome<T>>> onProblem) {
    return assignment.coveredWhole().stream()
        .filter(check -> !applied.contains(check))
        .map(check ->
            onProblem
                .apply(new TableScanner("", check.table(), List.of(check), settings, null))
                .apply(scope.connection().routes().first(), TableScanner.fitsNothing(check))
                .result())
        .toList();
  }

  private static Reference findReference(
      Scope scope,
      CheckingJob.Options options,
      @Nullable String datastore,
      String ownDatabase,
      String written) {
    Datastore named =
        datastore == null ? null : options.datastores.get(Selection.normalized(datastore));
    HiveConnection connection = named == null ? scope.connection() : named.connection();
    String database =
        named != null
            ? named.name()
            : Selection.normalized(requireNonNullElse(datastore, ownDatabase));
    String[] parts = Selection.normalized(written).split("\\.", 2);
    TableName name =
        parts.length == 2 ? new TableName(parts[0], parts[1]) : new TableName(database, parts[0]);
    if (named == null
        && datastore != null
        && !connection.routes().catalog().databases().contains(database)) {
      throw new PropolisException(
          ErrorCode.UNKNOWN_DATABASE,
          datastore
              + " is no database. Say which one it stands for with reference (--reference NAME=DATABASE).");
    }
    Reference.Access access =
        new Reference.Access() {
          @Override
          public <T> T withTable(Function<Table, T> work) {
            return connection.routes().withSteadyTable(name, work, route -> {});
          }
        };
    return new Reference(
        name.database(),
        name.name(),
        Reference.guarded(name.toString(), () -> access.withTable(Table::schema)),
        access,
        connection.workers(),
        connection.privacy());
  }
}
