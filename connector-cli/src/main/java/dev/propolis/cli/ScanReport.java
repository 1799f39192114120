package dev.propolis.cli;

import static dev.propolis.cli.Reports.brief;
import static dev.propolis.cli.Reports.number;
import static java.util.stream.Collectors.joining;

import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Severity;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableStatus;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scan for people to read. */
final class ScanReport {
  private static final int RECORDS_SHOWN = 3;

  private ScanReport() {}

  static void print(ScanResult result, Console console) {
    for (TableScan scan : result.tables()) {
      Reports.printHeading(scan, console);
      if (scan.status() == TableStatus.OK) {
        TextTable table = new TextTable("STATUS", "CHECK", "FINDING");
        scan.checks()
            .forEach(check ->
                table.add(
                    check.status() == CheckResult.Status.PASSED
                        ? check.status()
                        : check.status() == CheckResult.Status.FAILED
                                && check.severity() == Severity.WARN
                            ? "WARNING"
                            : check.status().name(),
                    check.id(),
                    check.message()));
        table.flush(console);
        printFailingRows(scan, result.anomalies(), console);
      }
      console.line("");
    }
    console.line(summary(result));
  }

  static String summary(ScanResult result) {
    List<CheckResult> checks =
        result.tables().stream().flatMap(table -> table.checks().stream()).toList();
    Map<CheckResult.Status, Long> counts =
        checks.stream()
            .collect(
                Collectors.groupingBy(CheckResult::status, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(count -> number(count.getValue()) + " " + count.getKey())
        .collect(joining(", ", "Checks: ", checks.isEmpty() ? "none." : "."));
  }

  private static void printFailingRows(TableScan scan, List<Anomaly> anomalies, Console console) {
    for (CheckResult check : scan.checks()) {
      List<Anomaly.SourceRecord> rows =
          anomalies.stream()
              .filter(anomaly ->
                  anomaly.database().equals(scan.database())
                      && anomaly.table().equals(scan.name())
                      && anomaly.checkIds().contains(check.id()))
              .flatMap(anomaly -> anomaly.records().stream())
              .limit(RECORDS_SHOWN)
              .toList();
      if (!rows.isEmpty()) {
        console.line("");
        console.line("First rows that fail " + check.id() + ":");
        // The rows of a dataDiff come from two tables, whose columns may differ.
        List<String> columns =
            rows.stream().flatMap(row -> row.values().keySet().stream()).distinct().toList();
        TextTable table =
            new TextTable(
                Stream.concat(
                        Stream.ofNullable(rows.getFirst().change()).map(_ -> "CHANGE"),
                        columns.stream())
                    .toArray(String[]::new));
        rows.forEach(row ->
            table.add(
                Stream.concat(
                        Stream.ofNullable(row.change()),
                        columns.stream()
                            .map(column ->
                                row.values().get(column) != null
                                    ? brief(row.values().get(column))
                                    : row.values().containsKey(column) ? "NULL" : ""))
                    .toArray()));
        table.flush(console);
      }
    }
  }
}
