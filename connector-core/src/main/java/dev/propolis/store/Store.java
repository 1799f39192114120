package dev.propolis.store;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Keeps what runs have found. To a store, all of it is opaque text and bytes, which carry their own
 * versions. Names may be of any length, and hold any character.
 *
 * <p>A store is thread-safe, and several processes may share what lies behind it. Each method is
 * atomic, and what it wrote survives the death of the process. A failure is a {@link
 * PropolisException} with the code {@link ErrorCode#STORE_ERROR}. An interrupted thread must not
 * harm the store.
 */
public interface Store extends AutoCloseable {
  /** The right to change one table's entries. It ends when it is closed, or its process dies. */
  interface Lock extends AutoCloseable {
    @Override
    void close();
  }

  /** Absent at once if any thread or process holds the table's lock. */
  Optional<Lock> tryLock(TableKey table);

  /** The tables that have a summary, in any order. */
  List<TableKey> tables();

  Optional<String> summary(TableKey table);

  /** The table's snapshots, in the order in which they were committed. */
  List<String> snapshots(TableKey table);

  /** Replaces the table's summary. */
  void commit(TableKey table, String summary);

  /**
   * Replaces the table's summary and adds a snapshot, together.
   *
   * @param forgetBefore the table's snapshots of an earlier time are deleted
   */
  void commit(TableKey table, String summary, String snapshot, Instant time, Instant forgetBefore);

  /** Replaces the text of each of the table's snapshots. Their times and order stay. */
  void changeSnapshots(TableKey table, UnaryOperator<String> change);

  /** For each partition that has any states, their names. */
  Map<String, Set<String>> stateNames(TableKey table);

  /** Those of the named states that exist. */
  Map<String, byte[]> states(TableKey table, String partition, Set<String> names);

  /** Deletes some of a partition's states, and then adds or replaces others. */
  void changeStates(
      TableKey table, String partition, Set<String> deleted, Map<String, byte[]> saved);

  /** Deletes the table's summary, snapshots and states. */
  void delete(TableKey table);

  @Override
  void close();
}
