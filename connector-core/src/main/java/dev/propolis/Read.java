package dev.propolis;

import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.source.Table;
import java.util.List;

/** Which rows and columns of a table to read. It is immutable. */
public final class Read {
  private final HiveConnection connection;
  private final TableName name;
  private final List<String> columns;
  private final Filter where;

  Read(HiveConnection connection, TableName name, List<String> columns, Filter where) {
    this.connection = connection;
    this.name = name;
    this.columns = columns;
    this.where = where;
  }

  /** Reads only these columns, in this order. */
  public Read columns(String... names) {
    return new Read(connection, name, List.of(names), where);
  }

  /**
   * Keeps only the rows for which a predicate is true, besides any given before.
   *
   * @throws PropolisException if the predicate is malformed
   */
  public Read where(String filter) {
    return new Read(connection, name, columns, where.and(Filter.parse(filter)));
  }

  /**
   * Starts to read.
   *
   * @throws PropolisException if the table is unknown or declined, or a column is unknown or unread
   */
  public RecordReader open() {
    return connection.routes().withTable(name, this::open, route -> {});
  }

  private RecordReader open(Table table) {
    Schema schema = table.schema();
    return new RecordReader(
        table,
        schema.select(columns).stream().map(field -> schema.readableField(field.name())).toList(),
        where);
  }
}
