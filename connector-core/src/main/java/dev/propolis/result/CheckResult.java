package dev.propolis.result;

import dev.propolis.error.Problem;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one check.
 *
 * @param id the check's id, which is unique within its table
 * @param rule the rule's id
 * @param status the verdict
 * @param assertedCount the rows that passed the filters, and were judged
 * @param failedCount those of them that broke the rule, which coverage may allow
 * @param message the verdict in words
 * @param problem present if the status is {@link Status#ERROR}
 */
public record CheckResult(
    String id,
    String rule,
    Status status,
    long assertedCount,
    long failedCount,
    String message,
    @Nullable Problem problem) {
  /** A verdict. Its JSON is in lower case. */
  public enum Status {
    PASSED,
    FAILED,
    /** There was no row to judge, which is not a pass. */
    UNASSERTED,
    /** The check could not be evaluated, which is not a pass. */
    ERROR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
