package dev.propolis.store.sql;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One JDBC connection, for one thread at a time. Strings go in and come out as {@link Texts}. */
final class Session {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final int PING_SECONDS = 5;

  private final Connection connection;

  interface Work<T> {
    T doIn(Session session) throws SQLException;
  }

  interface Change {
    void makeIn(Session session) throws SQLException;
  }

  interface RowReader<T> {
    T read(Row row) throws SQLException;
  }

  record Row(ResultSet result) {
    byte[] bytes(int column) throws SQLException {
      return requireNonNullElse(result.getBytes(column), new byte[0]);
    }

    String text(int column) throws SQLException {
      return Texts.decode(bytes(column));
    }
  }

  Session(Connection connection) {
    this.connection = connection;
  }

  <T> List<T> query(String sql, RowReader<T> reader, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, List.of(values));
      try (ResultSet result = statement.executeQuery()) {
        List<T> rows = new ArrayList<>();
        while (result.next()) {
          rows.add(reader.read(new Row(result)));
        }
        return rows;
      }
    }
  }

  void execute(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, List.of(values));
      statement.execute();
    }
  }

  <T> void executeForEach(String sql, Collection<T> items, Function<T, List<Object>> values)
      throws SQLException {
    if (items.isEmpty()) {
      return;
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (T item : items) {
        bind(statement, values.apply(item));
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  private static void bind(PreparedStatement statement, List<Object> values) throws SQLException {
    int index = 1;
    for (Object value : values) {
      statement.setObject(index++, value instanceof String text ? Texts.encode(text) : value);
    }
  }

  void inTransaction(String begin, Change change) throws SQLException {
    boolean committed = false;
    try {
      execute(begin);
      change.makeIn(this);
      execute("COMMIT");
      committed = true;
    } finally {
      if (!committed) {
        executeOrClose("ROLLBACK");
      }
    }
  }

  /** For giving something up, which closing does as well. */
  void executeOrClose(String sql) {
    try {
      execute(sql);
    } catch (SQLException e) {
      LOG.debug("Closing a connection to the store, since it failed at {}", sql, e);
      close();
    }
  }

  boolean isAlive() throws SQLException {
    return connection.isValid(PING_SECONDS);
  }

  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.debug("Cannot close a connection to the store", e);
    }
  }
}
