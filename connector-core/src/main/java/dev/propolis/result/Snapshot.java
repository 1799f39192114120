package dev.propolis.result;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one run on one table, from which trends are drawn.
 *
 * @param day the day that the run was for
 * @param rowCount absent if the table was not read
 * @param checks by id, those that did not pass or that measured something
 */
public record Snapshot(
    Instant time,
    LocalDate day,
    @Nullable Long rowCount,
    @Nullable Double score,
    Map<String, Outcome> checks) {
  public Snapshot {
    checks = Collections.unmodifiableMap(new TreeMap<>(checks));
  }

  /** What a check found, as in its {@link CheckResult}. */
  public record Outcome(CheckResult.Status status, long failedCount, Map<String, Double> measures) {
    public Outcome {
      measures = Collections.unmodifiableMap(new TreeMap<>(measures));
    }
  }
}
