package dev.propolis.result;

import java.util.Locale;

/** Whether a table was read. Its JSON is in lower case. */
public enum TableStatus {
  OK,
  DECLINED,
  ERROR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
