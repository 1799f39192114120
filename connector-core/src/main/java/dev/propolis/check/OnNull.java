package dev.propolis.check;

import java.util.Locale;

/** What a row with NULL in a checked field counts as. */
public enum OnNull {
  PASS,
  FAIL,
  /** The row is not judged, and is in no count. */
  SKIP;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
