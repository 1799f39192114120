package dev.propolis.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.propolis.internal.support.Wording;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.RunResult;
import dev.propolis.result.Scores;
import dev.propolis.result.Severity;
import dev.propolis.result.TableResult;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableStatus;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.result.TrackedAnomaly.State;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A run as a mail from cron should tell it: what is news in full, and the rest briefly. */
final class RunReport {
  private static final int BRIEF = 20;
  private static final int LOWEST_SCORES = 5;

  private RunReport() {}

  static void print(RunResult run, Console console) {
    console.line(anomalyCounts(run));
    console.line(ScanReport.summary(run.scan()));
    console.line(SyncReport.summary(run.sync()));
    section("Changes", changes(run), console);
    section("New anomalies", anomalies(run, State.NEW).map(RunReport::inFull).toList(), console);
    section(
        "Resolved anomalies",
        anomalies(run, State.RESOLVED).map(RunReport::inFull).toList(),
        console);
    section(
        "Ongoing anomalies",
        brief(
            anomalies(run, State.ONGOING)
                .filter(tracked -> !tracked.acknowledged())
                .map(RunReport::inShort)),
        console);
    section("Tables in error", tablesInError(run), console);
    section("Checks without a verdict", withoutVerdict(run), console);
    section(
        "Warnings",
        brief(
            tables(run)
                .flatMap(table ->
                    table.warnings().stream().map(warning -> Reports.name(table) + ": " + warning))
                .distinct()),
        console);
    section(
        "Scores",
        run.scores().datastores().stream()
            .filter(database -> database.score() != null)
            .map(RunReport::score)
            .toList(),
        console);
    console.line("");
    console.line(cost(run));
  }

  static String anomalyCounts(RunResult run) {
    long acknowledged = anomalies(run, State.ONGOING).filter(TrackedAnomaly::acknowledged).count();
    return "Anomalies: "
        + anomalies(run, State.NEW).count()
        + " new, "
        + anomalies(run, State.RESOLVED).count()
        + " resolved, "
        + anomalies(run, State.ONGOING).count()
        + " ongoing"
        + (acknowledged == 0 ? "" : " (" + acknowledged + " acknowledged)")
        + ".";
  }

  static String cost(RunResult run) {
    long retries = run.costs().stream().mapToLong(RunResult.Cost::retries).sum();
    return "Read "
        + Wording.count(run.costs().stream().mapToLong(RunResult.Cost::filesRead).sum(), "file")
        + ", "
        + Wording.count(run.costs().stream().mapToLong(RunResult.Cost::bytesRead).sum(), "byte")
        + "."
        + (retries == 0 ? "" : " Retries: " + retries + ".")
        + run.costs().stream()
            .max(Comparator.comparingLong(RunResult.Cost::millis))
            .map(slowest ->
                String.format(
                    Locale.ROOT,
                    " Slowest: %s.%s, %,.1f s.",
                    slowest.database(),
                    slowest.name(),
                    slowest.millis() / 1000.0))
            .orElse("");
  }

  /** On the first night, every table is added. */
  private static List<String> changes(RunResult run) {
    Predicate<RunResult.Change> isAdded = change -> change.kind() == RunResult.Change.Kind.ADDED;
    return Stream.concat(
            run.changes().stream().filter(isAdded.negate()).map(change -> describe(change, run)),
            brief(run.changes().stream().filter(isAdded).map(change -> describe(change, run)))
                .stream())
        .toList();
  }

  private static String describe(RunResult.Change change, RunResult run) {
    String details =
        Stream.concat(
                run.sync().declined().stream()
                    .filter(table ->
                        table.database().equals(change.database())
                            && table.name().equals(change.name()))
                    .map(table -> table.reason().toString()),
                change.columns().stream().map(RunReport::describe))
            .collect(joining(", "));
    return String.format(
        "%-8s  %s.%s%s",
        change.kind(), change.database(), change.name(), details.isEmpty() ? "" : ": " + details);
  }

  private static String describe(RunResult.ColumnChange column) {
    if (column.before() == null) {
      return column.name() + " added as " + column.after();
    }
    if (column.after() == null) {
      return column.name() + " dropped";
    }
    return column.name()
        + (column.before().equals(column.after())
            ? " moved"
            : " from " + column.before() + " to " + column.after());
  }

  private static Stream<TrackedAnomaly> anomalies(RunResult run, State state) {
    return run.anomalies().stream().filter(tracked -> tracked.state() == state);
  }

  private static String inFull(TrackedAnomaly tracked) {
    Anomaly anomaly = tracked.anomaly();
    return keyAndPlace(tracked)
        + (anomaly.severity() == Severity.WARN ? " (warning)" : "")
        + ": "
        + anomaly.message();
  }

  private static String inShort(TrackedAnomaly tracked) {
    return keyAndPlace(tracked) + ": " + String.join(", ", tracked.anomaly().checkIds());
  }

  private static String keyAndPlace(TrackedAnomaly tracked) {
    Anomaly anomaly = tracked.anomaly();
    return tracked.key()
        + "  "
        + anomaly.database()
        + "."
        + anomaly.table()
        + (anomaly.partition() == null ? "" : " " + anomaly.partition());
  }

  private static Stream<TableResult> tables(RunResult run) {
    return Stream.concat(run.profile().tables().stream(), run.scan().tables().stream());
  }

  /** A declined table is among them if it has checks. */
  private static List<String> tablesInError(RunResult run) {
    return tables(run)
        .filter(table -> table.status() == TableStatus.ERROR || table instanceof TableScan)
        .flatMap(table ->
            Stream.ofNullable(table.problem())
                .map(problem ->
                    Reports.name(table) + " (" + problem.code() + "): " + problem.message()))
        .distinct()
        .toList();
  }

  private static List<String> withoutVerdict(RunResult run) {
    return run.scan().tables().stream()
        .filter(table -> table.status() == TableStatus.OK)
        .flatMap(table ->
            table.checks().stream()
                .filter(check ->
                    check.status() == CheckResult.Status.ERROR
                        || check.status() == CheckResult.Status.UNASSERTED)
                .map(check ->
                    Reports.name(table)
                        + ", "
                        + check.id()
                        + " ("
                        + check.status()
                        + "): "
                        + check.message()))
        .toList();
  }

  private static String score(Scores.DatastoreScore database) {
    ToDoubleFunction<Scores.TableScore> score = table -> requireNonNullElse(table.score(), 100.0);
    String lowest =
        database.tables().stream()
            .filter(table -> score.applyAsDouble(table) < 100)
            .sorted(Comparator.comparingDouble(score))
            .limit(LOWEST_SCORES)
            .map(table -> table.name() + " " + table.score())
            .collect(joining(", "));
    return database.name()
        + " "
        + database.score()
        + (lowest.isEmpty() ? "" : " (lowest: " + lowest + ")");
  }

  private static List<String> brief(Stream<String> lines) {
    List<String> all = lines.toList();
    return all.size() <= BRIEF
        ? all
        : Stream.concat(
                all.stream().limit(BRIEF),
                Stream.of("and " + (all.size() - BRIEF) + " more, which --json lists"))
            .toList();
  }

  private static void section(String title, List<String> lines, Console console) {
    if (!lines.isEmpty()) {
      console.line("");
      console.line(title);
      lines.forEach(line -> console.line("  " + line));
    }
  }
}
