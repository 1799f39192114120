package dev.propolis.cli;

import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.UnaryOperator;

/** A store that lists only one connection's tables. */
record OneConnection(Store store, String name) implements Store {
  @Override
  public List<TableKey> tables() {
    return store.tables().stream()
        .filter(table -> table.connection().equalsIgnoreCase(name))
        .toList();
  }

  @Override
  public Optional<Lock> tryLock(TableKey table) {
    return store.tryLock(table);
  }

  @Override
  public Optional<String> summary(TableKey table) {
    return store.summary(table);
  }

  @Override
  public List<String> snapshots(TableKey table) {
    return store.snapshots(table);
  }

  @Override
  public void commit(TableKey table, String summary) {
    store.commit(table, summary);
  }

  @Override
  public void commit(
      TableKey table, String summary, String snapshot, Instant time, Instant forgetBefore) {
    store.commit(table, summary, snapshot, time, forgetBefore);
  }

  @Override
  public Map<String, Set<String>> stateNames(TableKey table) {
    return store.stateNames(table);
  }

  @Override
  public Map<String, byte[]> states(TableKey table, String partition, Set<String> names) {
    return store.states(table, partition, names);
  }

  @Override
  public void changeStates(
      TableKey table, String partition, Set<String> deleted, Map<String, byte[]> saved) {
    store.changeStates(table, partition, deleted, saved);
  }

  @Override
  public void changeSnapshots(TableKey table, UnaryOperator<String> change) {
    store.changeSnapshots(table, change);
  }

  @Override
  public void delete(TableKey table) {
    store.delete(table);
  }

  @Override
  public void close() {
    store.close();
  }
}
