package dev.propolis.result;

import java.util.Locale;

/** What a text field holds. Its JSON is in lower case. */
public enum Label {
  EMAIL,
  URL,
  UUID,
  CARD,
  /** A date or a time that is kept as text. */
  DATE,
  PHONE,
  /** A number that is kept as text. */
  NUMBER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
