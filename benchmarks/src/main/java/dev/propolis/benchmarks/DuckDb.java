package dev.propolis.benchmarks;

import dev.propolis.testkit.TestTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** An in-process DuckDB that downloads nothing. Its memory is outside the Java heap. */
final class DuckDb implements AutoCloseable {
  private final Connection connection;

  DuckDb(int threads) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("threads", Integer.toString(threads));
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  static String source(TestTable table) {
    return source(table.directory().resolve("**"));
  }

  static String source(Path files) {
    return "read_parquet(" + quoted(files) + ")";
  }

  static String quoted(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  /** Writes one Parquet file, or several if the options say so. */
  void copy(String query, Path directory, String options) {
    Path target = options.contains("PER_FILE") ? directory : directory.resolve("data");
    execute("COPY (%s) TO %s (FORMAT parquet, %s)".formatted(query, quoted(target), options));
  }

  void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The only row of a query, by column. */
  Map<String, @Nullable Object> row(String sql) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      Map<String, @Nullable Object> row = new HashMap<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        boolean isTimestamp = result.getMetaData().getColumnType(i) == Types.TIMESTAMP;
        row.put(
            result.getMetaData().getColumnLabel(i),
            isTimestamp ? result.getObject(i, LocalDateTime.class) : result.getObject(i));
      }
      return row;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
