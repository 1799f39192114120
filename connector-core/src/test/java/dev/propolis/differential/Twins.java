package dev.propolis.differential;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.result.PlainValues;
import dev.propolis.testkit.TableBuilder;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The same random rows in a Hive table and in DuckDB's table {@code t}, and a faulty copy of them
 * that both call {@code altered}. Tests only read them.
 */
enum Twins {
  DICTIONARY_PAGES(1),
  PLAIN_PAGES(2),
  ORC(3);

  static final String TABLE = "sample";
  private static final Map<Twins, Pair> CREATED = new HashMap<>();

  final long seed;

  Twins(long seed) {
    this.seed = seed;
  }

  private record Pair(String database, Connection duckDb) {}

  private Pair pair() {
    return CREATED.computeIfAbsent(this, Twins::create);
  }

  private Pair create() {
    TestDatabase db = TestMetastore.shared().createDatabase();
    List<Object[]> rows = RandomRows.generate(seed);
    TableBuilder table =
        db.table(TABLE, RandomRows.COLUMNS)
            .partitionedBy(RandomRows.PARTITION_KEYS)
            .rowsPerGroup(50)
            .rows(rows);
    TableBuilder stored =
        switch (this) {
          case DICTIONARY_PAGES -> table;
          case PLAIN_PAGES -> table.withoutDictionary();
          case ORC -> table.storedAs(TableFormat.ORC);
        };
    stored.create();
    TestTable twin =
        db.table("twin", RandomRows.COLUMNS + ", " + RandomRows.PARTITION_KEYS).rows(rows).create();
    String wider = RandomRows.COLUMNS.replace("tinyint", "bigint").replace("(9,2)", "(12,3)");
    TestTable altered =
        db.table("altered", wider + ", " + RandomRows.PARTITION_KEYS)
            .rows(RandomRows.altered(rows, seed))
            .create();
    try {
      Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
      try (Statement statement = duckDb.createStatement()) {
        statement.execute("SET autoinstall_known_extensions = false");
        statement.execute("SET autoload_known_extensions = false");
        statement.execute("CREATE TABLE t AS FROM read_parquet('" + twin.files().get(0) + "')");
        statement.execute(
            "CREATE TABLE altered AS FROM read_parquet('" + altered.files().get(0) + "')");
      }
      return new Pair(db.name(), duckDb);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Asks Propolis, on a connection with that many threads. */
  <T> T ask(int threads, Function<Datastore, T> question) {
    return ask(builder -> builder.threads(threads), question);
  }

  <T> T ask(UnaryOperator<HiveConnection.Builder> settings, Function<Datastore, T> question) {
    String database = pair().database();
    try (HiveConnection hive =
        settings
            .apply(HiveConnection.builder(TestMetastore.shared().uri()).allowLocalFiles())
            .open()) {
      return question.apply(hive.datastore(database));
    }
  }

  /** DuckDB's rows, with values spelled as in results. */
  List<List<Object>> rows(String sql) {
    try (Statement statement = pair().duckDb().createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(
              PlainValues.of(
                  switch (result.getMetaData().getColumnTypeName(i)) {
                    case "TIMESTAMP" -> result.getObject(i, LocalDateTime.class);
                    case "BLOB" -> result.getBytes(i);
                    default -> result.getObject(i);
                  }));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  List<Object> column(String sql) {
    return rows(sql).stream().map(row -> row.get(0)).toList();
  }

  long count(String from) {
    return (Long) column("SELECT count(*) FROM " + from).get(0);
  }
}
