package dev.propolis.result;

import java.time.Instant;
import java.util.Locale;

/**
 * An anomaly across runs.
 *
 * @param key what it is acknowledged by
 * @param anomaly as it was last found
 * @param scope a hash of the filter under which it was found; empty for none
 */
public record TrackedAnomaly(
    String key,
    State state,
    boolean acknowledged,
    Instant firstSeen,
    Instant lastSeen,
    Anomaly anomaly,
    String scope) {
  /** What the last run made of it. Its JSON is in lower case. */
  public enum State {
    NEW,
    /** It was found again, or could not be looked for. */
    ONGOING,
    RESOLVED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
