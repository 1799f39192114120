package dev.propolis.nightly;

import static java.util.stream.Collectors.toMap;

import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.function.UnaryOperator;

/** A store such as a platform would write. */
public final class MemoryStore implements Store {
  final Map<TableKey, String> summaries = new ConcurrentHashMap<>();
  final Map<TableKey, Map<String, Map<String, byte[]>>> states = new ConcurrentHashMap<>();
  volatile Runnable afterSave = () -> {};
  private final Map<TableKey, List<Map.Entry<Instant, String>>> snapshots = new HashMap<>();
  private final Set<TableKey> locked = ConcurrentHashMap.newKeySet();

  @Override
  public Optional<Lock> tryLock(TableKey table) {
    return locked.add(table) ? Optional.of(() -> locked.remove(table)) : Optional.empty();
  }

  @Override
  public List<TableKey> tables() {
    return List.copyOf(summaries.keySet());
  }

  @Override
  public Optional<String> summary(TableKey table) {
    return Optional.ofNullable(summaries.get(table));
  }

  @Override
  public synchronized List<String> snapshots(TableKey table) {
    return snapshots.getOrDefault(table, List.of()).stream().map(Map.Entry::getValue).toList();
  }

  @Override
  public void commit(TableKey table, String summary) {
    summaries.put(table, summary);
  }

  @Override
  public synchronized void commit(
      TableKey table, String summary, String snapshot, Instant time, Instant forgetBefore) {
    commit(table, summary);
    snapshots.computeIfAbsent(table, _ -> new ArrayList<>()).add(Map.entry(time, snapshot));
    snapshots.get(table).removeIf(entry -> entry.getKey().isBefore(forgetBefore));
  }

  @Override
  public synchronized Map<String, Set<String>> stateNames(TableKey table) {
    return states.getOrDefault(table, Map.of()).entrySet().stream()
        .filter(entry -> !entry.getValue().isEmpty())
        .collect(toMap(Map.Entry::getKey, entry -> Set.copyOf(entry.getValue().keySet())));
  }

  @Override
  public synchronized Map<String, byte[]> states(
      TableKey table, String partition, Set<String> names) {
    Map<String, byte[]> found =
        new HashMap<>(states.getOrDefault(table, Map.of()).getOrDefault(partition, Map.of()));
    found.keySet().retainAll(names);
    return found;
  }

  @Override
  public void changeStates(
      TableKey table, String partition, Set<String> deleted, Map<String, byte[]> saved) {
    synchronized (this) {
      Map<String, byte[]> own =
          states
              .computeIfAbsent(table, _ -> new HashMap<>())
              .computeIfAbsent(partition, _ -> new HashMap<>());
      own.keySet().removeAll(deleted);
      own.putAll(saved);
    }
    afterSave.run();
  }

  @Override
  public synchronized void changeSnapshots(TableKey table, UnaryOperator<String> change) {
    snapshots
        .getOrDefault(table, new ArrayList<>())
        .replaceAll(entry -> Map.entry(entry.getKey(), change.apply(entry.getValue())));
  }

  @Override
  public synchronized void delete(TableKey table) {
    summaries.remove(table);
    snapshots.remove(table);
    states.remove(table);
  }

  @Override
  public void close() {}
}
