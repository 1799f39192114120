package dev.propolis.cli.report;

import dev.propolis.History;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.Scores;
import dev.propolis.result.TableSummary;
import dev.propolis.store.TableKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads a table from the store. One damaged entry must not cost the report on all the others. */
final class StoredTable {
  private StoredTable() {}

  /** Absent if the table was pruned after it was listed. */
  static Optional<TableSummary> summary(History history, TableKey key) {
    try {
      return history.summary(key);
    } catch (PropolisException e) {
      requireWorkingStore(history, e);
      return Optional.of(
          new TableSummary(
              key.connection(),
              key.database(),
              key.table(),
              Instant.EPOCH,
              null,
              null,
              false,
              e.problem(),
              null,
              null,
              new Scores.TableScore(key.table(), 0.0, List.of(), List.of()),
              List.of(),
              ""));
    }
  }

  static Trend trend(History history, TableKey key) {
    try {
      return Trend.of(history.snapshots(key));
    } catch (PropolisException e) {
      requireWorkingStore(history, e);
      return new Trend(List.of(), false, e.problem().message());
    }
  }

  /** A store that is down has the same code as a damaged entry, but cannot list its tables. */
  private static void requireWorkingStore(History history, PropolisException failure) {
    if (failure.code() != ErrorCode.STORE_ERROR || history.tables().isEmpty()) {
      throw failure;
    }
  }
}
