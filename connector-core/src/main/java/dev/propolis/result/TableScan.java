package dev.propolis.result;

import dev.propolis.error.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The scan of one table. {@link TableResult} describes the other components.
 *
 * @param checks a result for each check, in the order given; all are errors if the table was not
 *     read
 */
public record TableScan(
    String database,
    String name,
    Route route,
    TableStatus status,
    @Nullable Problem problem,
    boolean partial,
    long rowCount,
    long filesRead,
    long bytesRead,
    List<CheckResult> checks,
    List<String> warnings)
    implements TableResult {
  public TableScan {
    checks = List.copyOf(checks);
    warnings = List.copyOf(warnings);
  }
}
