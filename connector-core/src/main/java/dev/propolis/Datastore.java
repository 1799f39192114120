package dev.propolis;

import dev.propolis.internal.expr.Filter;
import java.util.List;

/** One database of a connection. It is thread-safe. */
public final class Datastore {
  private final HiveConnection connection;
  private final String name;

  Datastore(HiveConnection connection, String name) {
    this.connection = connection;
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** The names of the tables and views, sorted. */
  public List<String> tableNames() {
    return connection.routes().catalog().tableNames(name);
  }

  public Sync sync() {
    return new Sync(connection, Selection.of(name));
  }

  public Profile profile() {
    return new Profile(connection, Selection.of(name));
  }

  public Scan scan() {
    return new Scan(connection, Selection.of(name));
  }

  public Read read(String table) {
    return new Read(
        connection, new TableName(name, Selection.normalized(table)), List.of(), Filter.NONE);
  }
}
