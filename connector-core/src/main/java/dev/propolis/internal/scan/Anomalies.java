package dev.propolis.internal.scan;

import static java.util.stream.Collectors.joining;

import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.support.Fingerprints;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Severity;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's failed checks into anomalies. A row check that allows no failure reports its
 * first rows one by one, and rolls the rest up; every other check reports one shape.
 */
final class Anomalies {
  private final String database;
  private final String table;
  private final int recordsPerCheck;
  private final Map<Samples.Sample, List<BoundCheck>> checksByRow =
      new TreeMap<>(Comparator.comparingLong(Samples.Sample::position));
  private final List<Anomaly> shapes = new ArrayList<>();

  Anomalies(String database, String table, int recordsPerCheck) {
    this.database = database;
    this.table = table;
    this.recordsPerCheck = recordsPerCheck;
  }

  static boolean reportsRecords(BoundCheck check) {
    return check.claim.kind() == Claim.Kind.RECORDS && check.coverage == 1;
  }

  void add(Finding finding, List<Samples.Sample> rows) {
    BoundCheck check = finding.failed();
    if (check == null) {
      return;
    }
    int single = reportsRecords(check) ? Math.min(recordsPerCheck, rows.size()) : 0;
    rows.subList(0, single)
        .forEach(row -> checksByRow.computeIfAbsent(row, unused -> new ArrayList<>()).add(check));
    if (single == 0 || finding.result().failedCount() > single) {
      shapes.add(
          shape(
              finding.result(),
              single,
              Stream.concat(
                      rows.stream().skip(single).map(Samples.Sample::record),
                      finding.records().stream())
                  .toList()));
    }
  }

  /** Records in table order, then shapes in the order of the checks. */
  List<Anomaly> all() {
    return Stream.concat(
            checksByRow.entrySet().stream().map(row -> single(row.getKey(), row.getValue())),
            shapes.stream())
        .toList();
  }

  private Anomaly single(Samples.Sample sample, List<BoundCheck> checks) {
    Anomaly.SourceRecord row = sample.record();
    List<String> ids = checks.stream().map(check -> check.id).toList();
    long fingerprint = Fingerprints.of(ids.stream().sorted().collect(joining(",")), sample.hash());
    String key = Fingerprints.hexOf(database, table, row.partition(), fingerprint);
    String message = checks.stream().map(check -> message(check, row)).collect(joining(" "));
    Severity severity = Collections.max(checks.stream().map(check -> check.severity).toList());
    return new Anomaly(
        Fingerprints.hexOf(key, row.file(), row.row() == null ? sample.position() : row.row()),
        key,
        fingerprint,
        Anomaly.Kind.RECORD,
        severity,
        ids,
        database,
        table,
        row.partition(),
        message,
        1,
        List.of(row));
  }

  private static String message(BoundCheck check, Anomaly.SourceRecord row) {
    Object own = check.messageField == null ? null : row.values().get(check.messageField.name());
    if (own != null && !own.equals(Masking.MASKED)) {
      return own.toString();
    }
    String found =
        check.claim.fields().stream()
            .map(field -> field.name() + " is " + quoted(field, row.values().get(field.name())))
            .collect(joining(", "));
    return check.claim.words() + (found.isEmpty() ? "" : ", but " + found) + ".";
  }

  private static String quoted(Field field, @Nullable Object value) {
    return value == null
        ? "NULL"
        : field.type().isText() && !value.equals(Masking.MASKED)
            ? "'" + value + "'"
            : value.toString();
  }

  private Anomaly shape(CheckResult result, int reportedAlready, List<Anomaly.SourceRecord> shown) {
    long count = result.failedCount() - reportedAlready;
    String message =
        result.message()
            + (reportedAlready == 0
                ? ""
                : " This stands for the "
                    + Wording.count(count, "row")
                    + " after the first "
                    + reportedAlready
                    + ".");
    String key = Fingerprints.hexOf(database, table, result.id());
    long fingerprint = Fingerprints.of(result.id(), result.assertedCount(), result.failedCount());
    return new Anomaly(
        Fingerprints.hexOf(key, fingerprint),
        key,
        fingerprint,
        Anomaly.Kind.SHAPE,
        result.severity(),
        List.of(result.id()),
        database,
        table,
        null,
        message,
        count,
        shown);
  }
}
