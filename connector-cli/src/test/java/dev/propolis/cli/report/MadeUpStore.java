package dev.propolis.cli.report;

import dev.propolis.History;
import dev.propolis.internal.incremental.Documents;
import dev.propolis.result.TableSummary;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A store that makes its documents when they are asked for, so that a huge one costs no time to
 * fill.
 */
record MadeUpStore(
    List<TableKey> tables,
    Function<TableKey, String> summaries,
    Function<TableKey, List<String>> histories)
    implements Store {
  static History of(TableSummary... tables) {
    Map<TableKey, String> documents = new HashMap<>();
    for (TableSummary table : tables) {
      documents.put(
          new TableKey(table.connection(), table.database(), table.name()), Documents.write(table));
    }
    return History.of(
        new MadeUpStore(List.copyOf(documents.keySet()), documents::get, table -> List.of()));
  }

  @Override
  public Optional<String> summary(TableKey table) {
    return Optional.of(summaries.apply(table));
  }

  @Override
  public List<String> snapshots(TableKey table) {
    return histories.apply(table);
  }

  @Override
  public Optional<Lock> tryLock(TableKey table) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void commit(TableKey table, String summary) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void commit(
      TableKey table, String summary, String snapshot, Instant time, Instant forgetBefore) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Map<String, Set<String>> stateNames(TableKey table) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Map<String, byte[]> states(TableKey table, String partition, Set<String> names) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void changeStates(
      TableKey table, String partition, Set<String> deleted, Map<String, byte[]> saved) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void changeSnapshots(TableKey table, UnaryOperator<String> change) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void delete(TableKey table) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
