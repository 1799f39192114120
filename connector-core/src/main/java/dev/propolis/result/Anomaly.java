package dev.propolis.result;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that failed: one row, or a table or a share of it.
 *
 * @param id a hash of what was found, which is equal when the same is found again
 * @param key a hash that also stays equal while the counts of a shape anomaly change
 * @param kind whether it is about one row
 * @param severity the highest severity among its checks
 * @param checkIds the checks that it breaks
 * @param database the database
 * @param table the table
 * @param partition the partition of a record anomaly in a partitioned table
 * @param message what is wrong
 * @param failedCount the rows that it stands for; 0 where a rule does not judge rows
 * @param records the first of those rows, in table order
 * @param fingerprint a hash of the checks and the row, or of the check and its counts
 */
public record Anomaly(
    String id,
    String key,
    long fingerprint,
    Kind kind,
    Severity severity,
    List<String> checkIds,
    String database,
    String table,
    @Nullable String partition,
    String message,
    long failedCount,
    List<SourceRecord> records) {
  public Anomaly {
    checkIds = List.copyOf(checkIds);
    records = List.copyOf(records);
  }

  /** What an anomaly is about. Its JSON is in lower case. */
  public enum Kind {
    RECORD,
    SHAPE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A failing row.
   *
   * @param partition its partition, if the table has any
   * @param file the file that holds it; absent if it came through HiveServer2
   * @param row its number in that file, from 0
   * @param values its values by field
   * @param truncatedFields the fields of which only the start is kept
   * @param change for {@code dataDiff}: "removed", "changed" or "added"
   */
  public record SourceRecord(
      @Nullable String partition,
      @Nullable String file,
      @Nullable Long row,
      Map<String, @Nullable Object> values,
      List<String> truncatedFields,
      @Nullable String change) {
    public SourceRecord {
      values = PlainValues.ofEach(values);
      truncatedFields = List.copyOf(truncatedFields);
    }
  }
}
