package dev.propolis;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.source.Table;
import java.time.LocalDate;
import java.util.List;

/** Which rows and columns of a table to read. It is immutable. */
public final class Read {
  private final Scope scope;
  private final TableName name;
  private final List<String> columns;

  Read(Scope scope, TableName name, List<String> columns) {
    this.scope = scope;
    this.name = name;
    this.columns = columns;
  }

  /** Reads only these columns, in this order. */
  public Read columns(String... names) {
    return new Read(scope, name, List.of(names));
  }

  /** As {@link ReadingJob#where(String)}. */
  public Read where(String filter) {
    return new Read(scope.where(filter), name, columns);
  }

  /** As {@link ReadingJob#variable}. */
  public Read variable(String variable, Object value) {
    return new Read(scope.withVariable(variable, value), name, columns);
  }

  /** As {@link ReadingJob#asOf}. */
  public Read asOf(LocalDate today) {
    return new Read(scope.asOf(today), name, columns);
  }

  /**
   * Starts to read. The values are never masked.
   *
   * @throws PropolisException if the table is unknown or declined, or a column is unknown or unread
   */
  public RecordReader open() {
    return scope.connection().routes().withTable(name, this::open, route -> {});
  }

  private RecordReader open(Table table) {
    Schema schema = table.schema();
    return new RecordReader(
        table,
        schema.select(columns).stream().map(field -> schema.readableField(field.name())).toList(),
        scope.filter(scope.environment(scope.connection().now())));
  }
}
