package dev.propolis.store.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.io.IOException;
import java.net.URL;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A store in SQLite, for one machine, or in PostgreSQL, for many. It is thread-safe. */
public final class SqlStore implements Store {
  // A scheme has two letters or more, unlike a Windows drive.
  private static final Pattern URL = Pattern.compile("(?i)\\s*(jdbc:|[a-z][a-z0-9+.:-]+:/)");
  private static final int MOST_NAMES_IN_A_QUERY = 1_000;

  private final Database database;

  private SqlStore(Database database) {
    this.database = database;
    // The drivers wait for things as they start, which would fail on an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try {
      database.open();
      Migrations.apply(database, Migrations.ALL);
    } catch (SQLException | IOException e) {
      database.close();
      throw database.failure("open", e);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Opens the SQLite store in a directory. Whatever is missing is created, for its owner only. */
  public static SqlStore inDirectory(Path directory) {
    return new SqlStore(new SqliteDatabase(directory));
  }

  /**
   * Opens the store in a PostgreSQL database, and creates its tables if they are missing.
   *
   * @param jdbcUrl such as {@code jdbc:postgresql://host/database?user=name&password=secret}
   */
  public static SqlStore connect(String jdbcUrl) {
    return new SqlStore(new PostgresDatabase(PostgresUrl.parse(jdbcUrl)));
  }

  /** As {@link #connect} for what looks like a URL, and as {@link #inDirectory} for all else. */
  public static SqlStore open(String directoryOrUrl) {
    if (URL.matcher(directoryOrUrl).lookingAt()) {
      return connect(directoryOrUrl);
    }
    if (directoryOrUrl.isBlank()) {
      throw notAPath("it is empty");
    }
    try {
      return inDirectory(Path.of(directoryOrUrl));
    } catch (InvalidPathException e) {
      throw notAPath(e.getReason());
    }
  }

  private static PropolisException notAPath(String reason) {
    return new PropolisException(
        ErrorCode.STORE_ERROR,
        "The store's location is not a path: "
            + reason
            + ". Give a directory or a PostgreSQL URL.");
  }

  @Override
  public Optional<Lock> tryLock(TableKey table) {
    try {
      return database.tryLock(Ids.lockOf(table));
    } catch (SQLException | IOException e) {
      throw database.failure("lock " + table + " in", e);
    }
  }

  @Override
  public List<TableKey> tables() {
    return read(
        "SELECT connection_name, database_name, table_name FROM propolis_tables",
        row -> new TableKey(row.text(1), row.text(2), row.text(3)));
  }

  @Override
  public Optional<String> summary(TableKey table) {
    return read(
            "SELECT summary FROM propolis_tables WHERE table_id = ?",
            row -> row.text(1),
            Ids.of(table))
        .stream()
        .findFirst();
  }

  @Override
  public List<String> snapshots(TableKey table) {
    return read(
        "SELECT snapshot FROM propolis_snapshots WHERE table_id = ? ORDER BY ordinal",
        row -> row.text(1),
        Ids.of(table));
  }

  @Override
  public void commit(TableKey table, String summary) {
    write(table, session -> replaceSummary(session, table, summary));
  }

  @Override
  public void commit(
      TableKey table, String summary, String snapshot, Instant time, Instant forgetBefore) {
    byte[] tableId = Ids.of(table);
    write(
        table,
        session -> {
          replaceSummary(session, table, summary);
          session.execute(
              "DELETE FROM propolis_snapshots WHERE table_id = ? AND (epoch_second, nano) < (?, ?)",
              tableId,
              forgetBefore.getEpochSecond(),
              forgetBefore.getNano());
          session.execute(
              """
              INSERT INTO propolis_snapshots (table_id, ordinal, epoch_second, nano, snapshot)
              SELECT ?, coalesce(max(ordinal), 0) + 1, ?, ?, ?
              FROM propolis_snapshots WHERE table_id = ?
              """,
              tableId,
              time.getEpochSecond(),
              time.getNano(),
              snapshot,
              tableId);
        });
  }

  @Override
  public void changeSnapshots(TableKey table, UnaryOperator<String> change) {
    byte[] tableId = Ids.of(table);
    write(
        table,
        session ->
            session.executeForEach(
                "UPDATE propolis_snapshots SET snapshot = ? WHERE table_id = ? AND ordinal = ?",
                session.query(
                    "SELECT ordinal, snapshot FROM propolis_snapshots WHERE table_id = ?",
                    row -> Map.entry(row.result().getLong(1), row.text(2)),
                    tableId),
                stored -> List.of(change.apply(stored.getValue()), tableId, stored.getKey())));
  }

  private static void replaceSummary(Session session, TableKey table, String summary)
      throws SQLException {
    session.execute(
        """
        INSERT INTO propolis_tables (table_id, connection_name, database_name, table_name, summary)
        VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (table_id) DO UPDATE SET summary = excluded.summary
        """,
        Ids.of(table),
        table.connection(),
        table.database(),
        table.table(),
        summary);
  }

  @Override
  public Map<String, Set<String>> stateNames(TableKey table) {
    return read(
            "SELECT partition_name, state_name FROM propolis_states WHERE table_id = ?",
            row -> Map.entry(row.text(1), row.text(2)),
            Ids.of(table))
        .stream()
        .collect(groupingBy(Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, toSet())));
  }

  @Override
  public Map<String, byte[]> states(TableKey table, String partition, Set<String> names) {
    if (names.isEmpty()) {
      return Map.of();
    }
    String query =
        "SELECT state_name, state FROM propolis_states WHERE table_id = ? AND partition_id = ?";
    List<Object> values = new ArrayList<>(List.of(Ids.of(table), Ids.of(partition)));
    // A statement takes only so many values, and several statements would not be atomic.
    if (names.size() <= MOST_NAMES_IN_A_QUERY) {
      query += " AND state_id IN (?" + ", ?".repeat(names.size() - 1) + ")";
      names.forEach(name -> values.add(Ids.of(name)));
    }
    return read(query, row -> Map.entry(row.text(1), row.bytes(2)), values.toArray()).stream()
        .filter(state -> names.contains(state.getKey()))
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public void changeStates(
      TableKey table, String partition, Set<String> deleted, Map<String, byte[]> saved) {
    byte[] tableId = Ids.of(table);
    byte[] partitionId = Ids.of(partition);
    write(
        table,
        session -> {
          session.executeForEach(
              "DELETE FROM propolis_states WHERE table_id = ? AND partition_id = ? AND state_id = ?",
              deleted,
              name -> List.of(tableId, partitionId, Ids.of(name)));
          session.executeForEach(
              """
              INSERT INTO propolis_states
                (table_id, partition_id, state_id, partition_name, state_name, state)
              VALUES (?, ?, ?, ?, ?, ?)
              ON CONFLICT (table_id, partition_id, state_id) DO UPDATE SET state = excluded.state
              """,
              saved.keySet(),
              name ->
                  List.of(
                      tableId,
                      partitionId,
                      Ids.of(name),
                      partition,
                      name,
                      requireNonNull(saved.get(name))));
        });
  }

  @Override
  public void delete(TableKey table) {
    write(
        table,
        session -> {
          for (String name : List.of("propolis_tables", "propolis_snapshots", "propolis_states")) {
            session.execute("DELETE FROM " + name + " WHERE table_id = ?", Ids.of(table));
          }
        });
  }

  private <T> List<T> read(String query, Session.RowReader<T> reader, Object... values) {
    try {
      return database.read(session -> session.query(query, reader, values));
    } catch (SQLException e) {
      throw database.failure("read", e);
    }
  }

  private void write(TableKey table, Session.Change change) {
    try {
      database.write(Ids.lockOf(table), change);
    } catch (SQLException e) {
      throw database.failure("write " + table + " to", e);
    }
  }

  /** Also ends the locks that were taken through this store. */
  @Override
  public void close() {
    database.close();
  }

  /** Where the store is, without any password. */
  @Override
  public String toString() {
    return database.location();
  }
}
