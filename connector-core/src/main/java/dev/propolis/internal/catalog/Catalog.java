package dev.propolis.internal.catalog;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import java.util.List;

/**
 * The names and schemas of tables. Implementations are thread-safe, and throw {@link
 * PropolisException}.
 */
public interface Catalog extends AutoCloseable {

  /** The names, sorted. */
  List<String> databases();

  /** The names, sorted. An unknown database is an error. */
  List<String> tableNames(String database);

  /** An unknown table is an error. */
  TableRecord table(String database, String name);

  /** The escaped names, such as {@code day=2026-03-01/hour=07}, sorted. */
  List<String> partitionNames(TableRecord table);

  @Override
  void close();

  static PropolisException unknownTable(String database, String name, List<String> known) {
    return new PropolisException(
        ErrorCode.UNKNOWN_TABLE,
        "Database " + database + " has no table " + name + "." + Wording.suggestion(name, known));
  }

  static PropolisException unknownDatabase(String database, List<String> known) {
    return new PropolisException(
        ErrorCode.UNKNOWN_DATABASE,
        "There is no database " + database + "." + Wording.suggestion(database, known));
  }
}
