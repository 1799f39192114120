package dev.propolis.store;

/**
 * What stored state and locks are keyed by.
 *
 * @param connection the connection's name
 */
public record TableKey(String connection, String database, String table) {
  @Override
  public String toString() {
    return connection + ":" + database + "." + table;
  }
}
