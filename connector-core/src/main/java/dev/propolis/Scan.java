package dev.propolis;

import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.rules.BuiltInRules;
import dev.propolis.internal.scan.Rules;
import dev.propolis.internal.scan.TableScanner;
import dev.propolis.result.ScanResult;
import dev.propolis.spi.Rule;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads tables and asserts checks, with one pass for all the checks of a table. It is immutable.
 */
public final class Scan extends Job<ScanResult> {
  private final HiveConnection connection;
  private final Selection selection;
  private final List<Check> checks;
  private final List<Rule> rules;
  private final Filter where;

  Scan(HiveConnection connection, Selection selection) {
    this(connection, selection, List.of(), BuiltInRules.ALL, Filter.NONE);
  }

  private Scan(
      HiveConnection connection,
      Selection selection,
      List<Check> checks,
      List<Rule> rules,
      Filter where) {
    this.connection = connection;
    this.selection = selection;
    this.checks = checks;
    this.rules = rules;
    this.where = where;
  }

  /** Adds checks. */
  public Scan checks(Check... more) {
    return checks(List.of(more));
  }

  /** Adds checks. */
  public Scan checks(Collection<Check> more) {
    return new Scan(
        connection,
        selection,
        Stream.concat(checks.stream(), more.stream()).toList(),
        rules,
        where);
  }

  /** Adds the checks of a YAML file or of a directory of them, which is read at once. */
  public Scan checks(Path yaml) {
    return checks(CheckFiles.read(yaml));
  }

  /** Adds rules of the host's own, which checks can then name. */
  public Scan rules(Rule... more) {
    return new Scan(
        connection,
        selection,
        checks,
        Stream.concat(rules.stream(), Stream.of(more)).toList(),
        where);
  }

  /** Runs only the checks of these tables, which are named as in {@link Profile#tables}. */
  public Scan tables(String... patterns) {
    return new Scan(connection, selection.withPatterns(patterns), checks, rules, where);
  }

  /**
   * Keeps only the rows for which a predicate is true, besides any given before.
   *
   * @throws PropolisException if the predicate is malformed
   */
  public Scan where(String filter) {
    return new Scan(connection, selection, checks, rules, where.and(Filter.parse(filter)));
  }

  @Override
  ScanResult execute(Tracker tracker) {
    Rules known = new Rules(rules);
    CheckAssignment assignment =
        new CheckAssignment(connection.routes().catalog(), selection, checks);
    List<TableScanner.Outcome> outcomes =
        tracker.forEach(
            assignment.tables(),
            name -> {
              TableScanner scanner =
                  new TableScanner(name.database(), name.name(), assignment.checksOf(name), known);
              return connection
                  .routes()
                  .read(
                      () -> assignment.require(name),
                      table -> scanner.scan(new Pass(table, where, connection.workers(), tracker)),
                      scanner::failed);
            });
    return new ScanResult(
        outcomes.stream().map(TableScanner.Outcome::table).toList(),
        outcomes.stream().flatMap(outcome -> outcome.anomalies().stream()).toList());
  }
}
