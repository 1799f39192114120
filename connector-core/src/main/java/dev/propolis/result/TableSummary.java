package dev.propolis.result;

import dev.propolis.error.Problem;
import dev.propolis.type.Field;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the store knows of a table since its last run.
 *
 * @param time when that run was
 * @param container its description, if it can be read
 * @param declined its description, if it cannot
 * @param retired whether it is gone from the metastore. The rest is then as it was last seen.
 * @param problem why the last run did not read it. The profile and the scan are then from before.
 * @param anomalies those that are open, and those that the last scan resolved
 * @param masks a hash of the settings by which all this was masked
 */
public record TableSummary(
    String connection,
    String database,
    String name,
    Instant time,
    @Nullable Container container,
    @Nullable DeclinedTable declined,
    boolean retired,
    @Nullable Problem problem,
    @Nullable TableProfile profile,
    @Nullable TableScan scan,
    Scores.@Nullable TableScore score,
    List<TrackedAnomaly> anomalies,
    String masks) {
  public TableSummary {
    anomalies = List.copyOf(anomalies);
  }

  /** The columns, as far as they are known. */
  public List<Field> fields() {
    return container != null
        ? container.fields()
        : declined != null ? declined.fields() : List.of();
  }
}
