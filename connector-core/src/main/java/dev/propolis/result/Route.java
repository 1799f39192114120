package dev.propolis.result;

import java.util.Locale;

/** Which way a table's rows come. Its JSON is in lower case. */
public enum Route {
  /** From the table's files, which Propolis reads itself. */
  NATIVE,
  /** From a query, with whatever row filters and column masks the server applies. */
  HIVESERVER2;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
