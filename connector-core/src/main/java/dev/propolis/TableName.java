package dev.propolis;

/** A table's full name, in lower case. */
record TableName(String database, String name) implements Comparable<TableName> {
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
