package dev.propolis.internal.scan;

import dev.propolis.check.Check;
import dev.propolis.error.Problem;
import dev.propolis.internal.exec.MemoryBudget;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.Table;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Route;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableStatus;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Scans one table. */
public final class TableScanner {
  private final String database;
  private final String name;
  private final Rules rules;
  private final Map<String, Check> checksById = new LinkedHashMap<>();
  private final List<String> repeatedIds = new ArrayList<>();

  /** The scan of a table, and its anomalies. */
  public record Outcome(TableScan table, List<Anomaly> anomalies) {}

  public TableScanner(String database, String name, List<Check> checks, Rules rules) {
    this.database = database;
    this.name = name;
    this.rules = rules;
    for (Check check : checks) {
      String id = check.id();
      for (int copy = 2; checksById.putIfAbsent(id, check) != null; copy++) {
        id = check.id() + "#" + copy;
      }
      if (!id.equals(check.id())) {
        repeatedIds.add(
            "Several checks have the id "
                + check.id()
                + ", so this one is "
                + id
                + ". Give each an id of its own.");
      }
    }
  }

  /** The outcome for a table that could not be read. None of its checks passes. */
  public Outcome failed(Route route, Problem problem) {
    List<CheckResult> checks = new ArrayList<>();
    checksById.forEach(
        (id, check) ->
            checks.add(Finding.ofError(id, rules.spelling(check.rule()), problem).result()));
    return new Outcome(
        new TableScan(
            database, name, route, TableStatus.of(problem), problem, 0, 0, 0, checks, List.of()),
        List.of());
  }

  public Outcome scan(Pass pass) {
    Table table = pass.table();
    repeatedIds.forEach(table::warn);
    Map<String, Finding> findings = new HashMap<>();
    List<BoundCheck> bound = new ArrayList<>();
    checksById.forEach(
        (id, check) -> {
          try {
            bound.add(new BoundCheck(id, check, rules, table.schema()));
          } catch (RuntimeException e) {
            findings.put(
                id, Finding.ofError(id, rules.spelling(check.rule()), BoundCheck.problemOf(e)));
          }
        });

    Samples samples = Samples.of(pass);
    long rowCount =
        bound.isEmpty()
            ? 0
            : evaluate(
                pass, bound, samples, finding -> findings.put(finding.result().id(), finding));

    List<Finding> inOrder = checksById.keySet().stream().map(findings::get).toList();
    Samples.Shown shown = samples.fetch(inOrder, fieldsOf(bound));
    List<Anomaly> anomalies = new Anomalies(database, name, shown.records()).of(shown.findings());
    List<CheckResult> results = inOrder.stream().map(Finding::result).toList();
    return new Outcome(
        new TableScan(
            database,
            name,
            table.route(),
            TableStatus.OK,
            null,
            rowCount,
            table.filesRead(),
            table.bytesRead(),
            results,
            table.warnings()),
        anomalies);
  }

  /** Returns the number of rows read. */
  private static long evaluate(
      Pass pass, List<BoundCheck> checks, Samples samples, Consumer<Finding> findings) {
    List<MemoryBudget.Lease> leases = new ArrayList<>();
    try {
      List<Evaluator<?>> evaluators = new ArrayList<>();
      for (BoundCheck check : checks) {
        MemoryBudget.Lease lease = pass.workers().memory().lease();
        leases.add(lease);
        evaluators.add(Evaluator.of(check, pass.workers(), lease));
      }
      Filter needed = Filter.anyOf(checks.stream().map(check -> check.filter).toList());
      Pass.Outcome<ScanState> outcome =
          pass.run(needed, fieldsOf(checks), () -> new ScanState(evaluators), 0, samples::follow);
      outcome.state().findings().forEach(findings);
      return outcome.rowCount();
    } finally {
      leases.forEach(MemoryBudget.Lease::close);
    }
  }

  private static List<Field> fieldsOf(List<BoundCheck> checks) {
    return checks.stream().flatMap(BoundCheck::fields).distinct().toList();
  }
}
