package dev.propolis.internal.catalog;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import java.util.List;

/** A metastore. Implementations are thread-safe, and throw {@link PropolisException}. */
public interface Catalog extends AutoCloseable {
  /** The most partitions worth asking for at once. */
  int PARTITION_BATCH = 500;

  /** The names, sorted. */
  List<String> databases();

  /** The names, sorted. An unknown database is an error. */
  List<String> tableNames(String database);

  /** An unknown table is an error. */
  TableRecord table(String database, String name);

  /** Several tables in one call, in any order. Unknown ones are left out. */
  List<TableRecord> tables(String database, List<String> names);

  /** The escaped names, such as {@code day=2026-03-01/hour=07}, sorted. */
  List<String> partitionNames(TableRecord table);

  /** Exactly the named partitions, in any order. */
  List<PartitionRecord> partitions(TableRecord table, List<String> names);

  /** Whether the metastore says that it belongs to Hive 4 or later. */
  boolean isHive4OrLater();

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
