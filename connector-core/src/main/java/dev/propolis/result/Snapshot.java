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
 * @param scope a hash of the run's filters, as written, and limits; empty for none. Only runs of
 *     one scope are compared.
 */
public record Snapshot(
    Instant time,
    LocalDate day,
    @Nullable Long rowCount,
    @Nullable Double score,
    Map<String, Outcome> checks,
    String scope) {
  public Snapshot {
    checks = Collections.unmodifiableMap(new TreeMap<>(checks));
  }

  /**
   * What a check found, as in its {@link CheckResult}. Only measures of the same series are
   * compared.
   */
  public record Outcome(
      CheckResult.Status status, long failedCount, Map<String, Double> measures, String series) {
    public Outcome {
      measures = Collections.unmodifiableMap(new TreeMap<>(measures));
    }
  }
}
