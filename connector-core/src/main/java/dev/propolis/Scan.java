package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.internal.rules.BuiltInRules;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.result.Plan;
import dev.propolis.result.ScanResult;
import dev.propolis.spi.Rule;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads tables and asserts checks, with one pass for all the checks of a table. It is immutable.
 */
public final class Scan extends ReadingJob<Scan, ScanResult> {
  private static final int MAX_RECORD_ANOMALIES = 1_000;
  private static final int MAX_SOURCE_RECORDS = 10_000;

  // Never changed once a scan holds them.
  private final Options options;

  static final class Options {
    List<Check> checks = List.of();
    List<RuleType> rules = BuiltInRules.ALL;
    Map<String, Datastore> datastores = new HashMap<>();
    Consumer<ScanResult> listener = result -> {};
    int recordAnomalies = 10;
    int sourceRecords = 10;
  }

  Scan(Scope scope, Options options) {
    super(scope);
    this.options = options;
  }

  @Override
  Scan with(Scope other) {
    return new Scan(other, options);
  }

  private Scan changed(Consumer<Options> change) {
    Options copy = new Options();
    copy.checks = options.checks;
    copy.rules = options.rules;
    copy.datastores.putAll(options.datastores);
    copy.listener = options.listener;
    copy.recordAnomalies = options.recordAnomalies;
    copy.sourceRecords = options.sourceRecords;
    change.accept(copy);
    return new Scan(scope, copy);
  }

  /** Adds checks. */
  public Scan checks(Check... more) {
    return checks(List.of(more));
  }

  /** Adds checks. */
  public Scan checks(Collection<Check> more) {
    return changed(
        copy -> copy.checks = Stream.concat(copy.checks.stream(), more.stream()).toList());
  }

  /** Adds the checks of a YAML file or of a directory of them, which is read at once. */
  public Scan checks(Path yaml) {
    return checks(CheckFiles.read(yaml));
  }

  /** Adds rules of the host's own, which checks can then name. */
  public Scan rules(Rule... more) {
    return changed(
        copy ->
            copy.rules =
                Stream.concat(copy.rules.stream(), Stream.of(more).map(RuleType::of)).toList());
  }

  /** Lets checks refer to a datastore, of any connection, by this {@code ref_datastore_name}. */
  public Scan reference(String name, Datastore datastore) {
    return changed(
        copy -> copy.datastores.put(Selection.normalized(name), requireNonNull(datastore)));
  }

  /** Hands each table's verdicts and anomalies to a listener as soon as the table is finished. */
  public Scan onTable(Consumer<ScanResult> listener) {
    return changed(copy -> copy.listener = copy.listener.andThen(listener));
  }

  /**
   * The most rows that a check reports one by one, before it rolls the rest up. The default is 10.
   */
  public Scan rollUpAfter(int records) {
    return changed(
        copy -> copy.recordAnomalies = upTo(MAX_RECORD_ANOMALIES, records, "rollUpAfter"));
  }

  /** The most rows that a shape anomaly shows. The default is 10. */
  public Scan sourceRecords(int records) {
    return changed(copy -> copy.sourceRecords = upTo(MAX_SOURCE_RECORDS, records, "sourceRecords"));
  }

  private static int upTo(int max, int count, String name) {
    if (count < 1 || count > max) {
      throw ConnectionSettings.invalid(name + " must be from 1 to " + max + ", but is " + count);
    }
    return count;
  }

  /** Every mistake in the checks, found from the schemas alone. It touches no storage. */
  public List<Plan.Mistake> validate() {
    return new ScanRun(scope, options).explain(false).mistakes();
  }

  @Override
  public Plan explain() {
    return new ScanRun(scope, options).explain(true);
  }

  @Override
  ScanResult execute(Tracker tracker) {
    return new ScanRun(scope, options).scan(tracker);
  }
}
