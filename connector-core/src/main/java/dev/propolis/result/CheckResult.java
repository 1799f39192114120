package dev.propolis.result;

import dev.propolis.error.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
 * @param severity how much a failure matters
 * @param failedGroups under {@code group_by}, the first 100 groups that failed, in table order
 * @param fields the fields that it judges
 */
public record CheckResult(
    String id,
    String rule,
    List<String> fields,
    Status status,
    Severity severity,
    long assertedCount,
    long failedCount,
    String message,
    @Nullable Problem problem,
    List<Group> failedGroups) {
  public CheckResult {
    fields = List.copyOf(fields);
    failedGroups = List.copyOf(failedGroups);
  }

  /**
   * A group of rows that failed.
   *
   * @param values the values of the fields of {@code group_by}
   */
  public record Group(
      Map<String, @Nullable Object> values, long assertedCount, long failedCount, String message) {
    public Group {
      values = PlainValues.ofEach(values);
    }
  }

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
