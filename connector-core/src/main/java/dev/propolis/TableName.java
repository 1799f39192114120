package dev.propolis;

import dev.propolis.error.Problem;
import dev.propolis.internal.scan.UnreadTable;
import dev.propolis.result.Route;

/** A table's full name, in lower case. */
record TableName(String database, String name) implements Comparable<TableName> {
  UnreadTable unread(Route route, Problem problem) {
    return new UnreadTable(database, name, route, problem);
  }

  @Override
  public int compareTo(TableName other) {
    int byDatabase = database.compareTo(other.database);
    return byDatabase != 0 ? byDatabase : name.compareTo(other.name);
  }

  @Override
  public String toString() {
    return database + "." + name;
  }
}
