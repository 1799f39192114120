package dev.propolis.result;

import dev.propolis.error.Problem;
import java.util.List;

/**
 * What the metastore holds. Each table is in one of the three lists, ordered by database and name.
 *
 * @param containers the tables that can be profiled, scanned and read
 * @param declined the tables that cannot
 * @param errors the tables that could not be described
 */
public record SyncResult(
    List<Container> containers, List<DeclinedTable> declined, List<TableError> errors) {
  public SyncResult {
    containers = List.copyOf(containers);
    declined = List.copyOf(declined);
    errors = List.copyOf(errors);
  }

  /**
   * A table that was asked for, but is missing or that the metastore would not describe.
   *
   * @param database the database
   * @param name the table
   * @param problem what went wrong
   */
  public record TableError(String database, String name, Problem problem) {}
}
