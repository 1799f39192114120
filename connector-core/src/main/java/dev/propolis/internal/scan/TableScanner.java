package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Several;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.incremental.Basis;
import dev.propolis.internal.incremental.Increments;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.support.Problems;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Plan;
import dev.propolis.result.Route;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Severity;
import dev.propolis.result.Snapshot;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableStatus;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Scans one table.
 *
 * @param history its earlier runs; absent without a store
 */
public record TableScanner(
    String database,
    String name,
    List<Check> checks,
    ScanSettings settings,
    @Nullable Supplier<List<Snapshot>> history) {
  /**
   * What came of one table.
   *
   * @param applied the checks, less those whose pattern found no field here
   * @param bases for each check that was evaluated, by id
   */
  public record Outcome<T>(T result, List<Check> applied, Map<String, Basis> bases) {
    Outcome(T result, List<Check> applied) {
      this(result, applied, Map.of());
    }
  }

  public TableScanner withHistory(Supplier<List<Snapshot>> snapshots) {
    return new TableScanner(database, name, checks, settings, snapshots);
  }

  public static Problem fitsNothing(Check check) {
    return new Problem(
        ErrorCode.UNKNOWN_FIELD,
        null,
        check.origin("fields").map(origin -> origin + ": ").orElse("")
            + "No column of "
            + check.table()
            + " matches "
            + String.join(" or ", check.fields())
            + " and suits "
            + check.rule()
            + ".");
  }

  /** The outcome for a table that could not be read. None of its checks passes. */
  public Outcome<ScanResult> failed(Route route, Problem problem) {
    Set<String> ids = new HashSet<>();
    List<CheckResult> results =
        checks.stream()
            .map(check ->
                error(TableChecks.freeId(check, ids), check, problemsOf(check, problem)).result())
            .toList();
    return new Outcome<>(
        new ScanResult(
            List.of(new UnreadTable(database, name, route, problem).scan(results)), List.of()),
        checks);
  }

  /** The plan for a table that could not be opened. */
  public Outcome<Plan> unplanned(Route route, Problem problem) {
    List<Plan.Mistake> mistakes =
        checks.stream()
            .flatMap(check ->
                problemsOf(check, problem).stream()
                    .map(each -> new Plan.Mistake(database, name, check.id(), each)))
            .toList();
    return new Outcome<>(
        new Plan(List.of(new UnreadTable(database, name, route, problem).plan()), mistakes),
        checks);
  }

  private static List<Problem> problemsOf(Check check, Problem ofTable) {
    Stream<Problem> own =
        check.mistakes().stream()
            .map(message -> new Problem(ErrorCode.INVALID_CHECK, null, message));
    String origin = check.origin("container").map(line -> line + ": ").orElse("");
    boolean isMisnamed =
        Set.of(
                ErrorCode.UNKNOWN_TABLE,
                ErrorCode.UNKNOWN_DATABASE,
                ErrorCode.AMBIGUOUS_TABLE,
                ErrorCode.INVALID_CHECK)
            .contains(ofTable.code());
    return check.table().isEmpty() && !check.mistakes().isEmpty()
        ? own.toList()
        : Stream.concat(
                Stream.of(
                    isMisnamed
                        ? new Problem(ofTable.code(), null, origin + ofTable.message())
                        : ofTable),
                own)
            .toList();
  }

  private Finding error(String id, Check check, List<Problem> problems) {
    Problem first = problems.get(0);
    Severity severity =
        Severity.WARN
                .toString()
                .equalsIgnoreCase(String.valueOf(check.properties().get("severity")))
            ? Severity.WARN
            : Severity.ERROR;
    return Finding.ofError(
        id,
        settings.rules().spelling(check.rule()),
        check.fields().stream().map(field -> field.strip().toLowerCase(Locale.ROOT)).toList(),
        severity,
        new Problem(
            first.code(),
            first.reason(),
            problems.stream().map(Problem::message).collect(joining(" "))));
  }

  /** Finds the mistakes in the checks and, if asked, lists the files and reads their footers. */
  public Outcome<Plan> explain(Pass pass, boolean measures) {
    ScannedTable table = ScannedTable.of(pass, settings, history);
    try (TableChecks bound = new TableChecks(table, checks)) {
      List<Plan.TablePlan> reads = new ArrayList<>();
      List<Plan.Mistake> mistakes = new ArrayList<>();
      bound.entries.forEach(entry ->
          entry
              .mistakes()
              .forEach(
                  problem -> mistakes.add(new Plan.Mistake(database, name, entry.id(), problem))));
      List<BoundCheck> reading =
          bound.bound().stream()
              .filter(check -> measures && check.claim.kind().readsRows())
              .toList();
      if (!reading.isEmpty()) {
        reads.add(pass.explain(neededBy(reading), fieldsOf(reading), table.masking(), null));
      }
      for (BoundCheck check : reading) {
        try {
          check.view.readings().forEach(reference -> reads.add(reference.explain(check.id)));
        } catch (PropolisException e) {
          mistakes.add(new Plan.Mistake(database, name, check.id, Problems.ofRule(e)));
        }
      }
      return new Outcome<>(new Plan(reads, mistakes), bound.applied);
    }
  }

  public Outcome<ScanResult> scan(Pass pass) {
    return scan(pass, null);
  }

  /** With increments, what is stored stands in for the partitions that have not changed. */
  public Outcome<ScanResult> scan(Pass pass, @Nullable Increments increments) {
    ScannedTable table = ScannedTable.of(pass, settings, history);
    try (TableChecks bound = new TableChecks(table, checks)) {
      Map<String, Finding> findings = new HashMap<>();
      bound.entries.stream()
          .filter(entry -> entry.bound() == null)
          .forEach(entry ->
              findings.put(entry.id(), error(entry.id(), entry.check(), entry.mistakes())));
      List<BoundCheck> reading = judgeSchema(bound.bound(), findings);
      long rowCount =
          reading.isEmpty()
              ? 0
              : increments == null
                  ? evaluate(table, reading, findings)
                  : new IncrementalScan(table, increments).evaluate(reading, findings);
      List<Finding> inOrder =
          bound.entries.stream().map(entry -> requireNonNull(findings.get(entry.id()))).toList();
      List<List<Samples.Sample>> rows =
          table.samples().fetch(inOrder.stream().map(Finding::wanted).toList(), fieldsOf(reading));
      Anomalies anomalies = new Anomalies(database, name, settings.recordAnomalies());
      IntStream.range(0, inOrder.size()).forEach(i -> anomalies.add(inOrder.get(i), rows.get(i)));
      Table read = pass.table();
      TableScan scan =
          new TableScan(
              database,
              name,
              read.route(),
              TableStatus.OK,
              null,
              read.isPartial(),
              rowCount,
              increments == null ? read.filesRead() : increments.filesRead(),
              read.bytesRead(),
              inOrder.stream().map(Finding::result).toList(),
              read.warnings());
      return new Outcome<>(
          new ScanResult(inOrder.isEmpty() ? List.of() : List.of(scan), anomalies.all()),
          bound.applied,
          bound.bound().stream()
              .collect(
                  toMap(
                      check -> check.id,
                      check ->
                          new Basis(
                              check.filter.equals(Filter.NONE) ? "" : check.filter.toString(),
                              check.view.series()))));
    }
  }

  /** Returns the checks that are left to read rows. */
  private static List<BoundCheck> judgeSchema(
      List<BoundCheck> checks, Map<String, Finding> findings) {
    checks.stream()
        .filter(check -> !check.claim.kind().readsRows())
        .forEach(check -> findings.put(check.id, Evaluator.start(check).newState().finding()));
    List<BoundCheck> reading =
        checks.stream().filter(check -> check.claim.kind().readsRows()).toList();
    for (BoundCheck check : checks) {
      if (check.claim.kind() == Claim.Kind.PRECONDITION
          && check.severity == Severity.ERROR
          && requireNonNull(findings.get(check.id)).failed() != null) {
        Problem aborted =
            new Problem(
                ErrorCode.UNEXPECTED_SCHEMA, null, "Not run, because " + check.id + " failed.");
        reading.forEach(other -> findings.put(other.id, Finding.ofError(other, aborted)));
        return List.of();
      }
    }
    return reading;
  }

  /** Returns the number of rows read. */
  private static long evaluate(
      ScannedTable table, List<BoundCheck> checks, Map<String, Finding> findings) {
    Evaluators evaluators = Evaluators.start(checks);
    Pass.Outcome<Several> outcome =
        table
            .pass()
            .run(
                neededBy(checks),
                fieldsOf(checks),
                evaluators.states(),
                table.samples().follower(evaluators::mayShow));
    evaluators.judge(outcome.state(), findings);
    return outcome.rowCount();
  }

  static Filter neededBy(List<BoundCheck> checks) {
    return Filter.anyOf(checks.stream().map(check -> check.filter).toList());
  }

  static List<Field> fieldsOf(List<BoundCheck> checks) {
    return checks.stream().flatMap(BoundCheck::fields).distinct().toList();
  }
}
