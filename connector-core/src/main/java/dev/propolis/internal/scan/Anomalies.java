package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.Anomaly;
import dev.propolis.result.Anomaly.SourceRecord;
import dev.propolis.result.CheckResult;
import dev.propolis.spi.Assertion;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's failed checks into anomalies. A row check that allows no failure reports its
 * first rows one by one, and rolls the rest up; every other check reports one shape.
 */
record Anomalies(String database, String table, Map<Long, SourceRecord> records) {
  private static final int RECORDS_PER_CHECK = 10;
  private static final String SEVERITY = "error";

  /** The rows that the anomalies of a finding show. */
  static Stream<Long> positionsShown(Finding finding) {
    return finding.positions().stream().limit(reportedAsRecords(finding) + RECORDS_PER_CHECK);
  }

  private static int reportedAsRecords(Finding finding) {
    BoundCheck check = finding.failed();
    return check != null && check.assertion instanceof Assertion.EachRow && check.coverage == 1
        ? Math.min(RECORDS_PER_CHECK, finding.positions().size())
        : 0;
  }

  /** Records in table order, then shapes in the order of the checks. */
  List<Anomaly> of(List<Finding> findings) {
    Map<Long, List<BoundCheck>> checksByRow = new TreeMap<>();
    List<Anomaly> shapes = new ArrayList<>();
    for (Finding finding : findings) {
      BoundCheck check = finding.failed();
      if (check != null) {
        int single = reportedAsRecords(finding);
        finding
            .positions()
            .subList(0, single)
            .forEach(
                row -> checksByRow.computeIfAbsent(row, unused -> new ArrayList<>()).add(check));
        if (single == 0 || finding.result().failedCount() > single) {
          shapes.add(shape(finding, single));
        }
      }
    }
    return Stream.concat(
            checksByRow.entrySet().stream()
                .map(row -> single(recordAt(row.getKey()), row.getValue())),
            shapes.stream())
        .toList();
  }

  private Anomaly single(SourceRecord row, List<BoundCheck> checks) {
    List<String> ids = checks.stream().map(check -> check.id).toList();
    String key = hash(database, table, ids, row.partition(), row.values());
    String message = checks.stream().map(check -> message(check, row)).collect(joining(" "));
    return new Anomaly(
        hash(key, row.file(), row.row()),
        key,
        Anomaly.Kind.RECORD,
        SEVERITY,
        ids,
        database,
        table,
        row.partition(),
        message,
        1,
        List.of(row));
  }

  private static String message(BoundCheck check, SourceRecord row) {
    Object own = check.messageField == null ? null : row.values().get(check.messageField.name());
    if (own != null) {
      return own.toString();
    }
    String found =
        check.assertion.fields().stream()
            .map(field -> field.name() + " is " + quoted(field, row.values().get(field.name())))
            .collect(joining(", "));
    return ((Assertion.EachRow) check.assertion).claim()
        + (found.isEmpty() ? "" : ", but " + found)
        + ".";
  }

  private static String quoted(Field field, @Nullable Object value) {
    return value == null ? "NULL" : field.type().isText() ? "'" + value + "'" : value.toString();
  }

  private Anomaly shape(Finding finding, int reportedAlready) {
    CheckResult result = finding.result();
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
    List<SourceRecord> shown =
        positionsShown(finding).skip(reportedAlready).map(this::recordAt).toList();
    String key = hash(database, table, result.id());
    return new Anomaly(
        hash(key, result.assertedCount(), count),
        key,
        Anomaly.Kind.SHAPE,
        SEVERITY,
        List.of(result.id()),
        database,
        table,
        null,
        message,
        count,
        shown);
  }

  private SourceRecord recordAt(long position) {
    return requireNonNull(records.get(position));
  }

  private static String hash(@Nullable Object... parts) {
    HashStream64 stream = Hashing.komihash5_0().hashStream();
    for (Object part : parts) {
      stream.putString(String.valueOf(part));
    }
    return HexFormat.of().toHexDigits(stream.getAsLong());
  }
}
