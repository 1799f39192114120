package dev.propolis.cli;

import dev.propolis.error.Problem;
import dev.propolis.internal.scan.UnreadTable;
import dev.propolis.result.Anomaly;
import dev.propolis.result.Route;
import dev.propolis.result.ScanResult;
import dev.propolis.result.TableResult;
import dev.propolis.result.TableScan;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Joins the scans of several connections. */
final class Results {
  private static final Comparator<TableResult> BY_NAME =
      Comparator.comparing(TableResult::database).thenComparing(TableResult::name);

  private Results() {}

  static ScanResult ofScans(List<ScanResult> parts) {
    return parts.size() == 1
        ? parts.getFirst()
        : new ScanResult(
            all(parts, ScanResult::tables).sorted(BY_NAME).toList(),
            all(parts, ScanResult::anomalies)
                .sorted(Comparator.comparing(Anomaly::database).thenComparing(Anomaly::table))
                .toList());
  }

  /** Puts a connection's name before each database's, since two may have the same tables. */
  static ScanResult under(String connection, ScanResult scan) {
    return new ScanResult(
        scan.tables().stream()
            .map(table ->
                new TableScan(
                    connection + ":" + table.database(),
                    table.name(),
                    table.route(),
                    table.status(),
                    table.problem(),
                    table.partial(),
                    table.rowCount(),
                    table.filesRead(),
                    table.bytesRead(),
                    table.checks(),
                    table.warnings()))
            .toList(),
        scan.anomalies().stream()
            .map(found ->
                new Anomaly(
                    found.id(),
                    found.key(),
                    found.fingerprint(),
                    found.kind(),
                    found.severity(),
                    found.checkIds(),
                    connection + ":" + found.database(),
                    found.table(),
                    found.partition(),
                    found.message(),
                    found.failedCount(),
                    found.records()))
            .toList());
  }

  /** Stands for the tables of a connection that failed, so that they do not seem to have passed. */
  static ScanResult unscanned(Problem problem) {
    return new ScanResult(
        List.of(new UnreadTable("*", "*", Route.NATIVE, problem).scan(List.of())), List.of());
  }

  private static <P, T> Stream<T> all(List<P> parts, Function<P, List<T>> items) {
    return parts.stream().flatMap(part -> items.apply(part).stream());
  }
}
