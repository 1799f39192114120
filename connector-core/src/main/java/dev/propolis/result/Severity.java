package dev.propolis.result;

import java.util.Locale;

/** How much a failed check matters. Its JSON is in lower case. */
public enum Severity {
  /** Is reported, but does not fail the run. */
  WARN,
  ERROR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
