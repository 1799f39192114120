package dev.propolis.result;

import java.util.List;

/**
 * The verdicts of a scan, and what failed.
 *
 * @param tables one for each table that has checks, ordered by database and name
 * @param anomalies what the failed checks found, in the order of the tables
 */
public record ScanResult(List<TableScan> tables, List<Anomaly> anomalies) {
  public ScanResult {
    tables = List.copyOf(tables);
    anomalies = List.copyOf(anomalies);
  }
}
