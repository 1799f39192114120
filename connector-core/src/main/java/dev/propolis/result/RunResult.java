package dev.propolis.result;

import dev.propolis.type.HiveType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * All that a run found. Each list is ordered by database and table.
 *
 * @param changes what is different in the metastore since the run before
 * @param anomalies those that are new or ongoing, and those that this run resolved
 */
public record RunResult(
    String connection,
    SyncResult sync,
    List<Change> changes,
    ProfileResult profile,
    ScanResult scan,
    List<TrackedAnomaly> anomalies,
    Scores scores,
    List<Cost> costs) {
  public RunResult {
    changes = List.copyOf(changes);
    anomalies = List.copyOf(anomalies);
    costs = List.copyOf(costs);
  }

  /**
   * A change to a table.
   *
   * @param columns for a changed table, each column that was added, dropped, moved or retyped
   */
  public record Change(String database, String name, Kind kind, List<ColumnChange> columns) {
    public Change {
      columns = List.copyOf(columns);
    }

    /** What happened to the table. Its JSON is in lower case. */
    public enum Kind {
      ADDED,
      CHANGED,
      DECLINED,
      GONE;

      @Override
      public String toString() {
        return name().toLowerCase(Locale.ROOT);
      }
    }
  }

  /** A column's type before and after, where absent means that there was no such column. */
  public record ColumnChange(String name, @Nullable HiveType before, @Nullable HiveType after) {}

  /**
   * What a table took.
   *
   * @param retries how often it was read afresh because it changed meanwhile
   */
  public record Cost(
      String database, String name, long millis, long filesRead, long bytesRead, int retries) {}
}
