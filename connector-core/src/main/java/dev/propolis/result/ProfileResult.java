package dev.propolis.result;

import java.util.List;

/**
 * The profiles of some tables.
 *
 * @param tables one for each table, ordered by database and name
 */
public record ProfileResult(List<TableProfile> tables) {
  public ProfileResult {
    tables = List.copyOf(tables);
  }
}
