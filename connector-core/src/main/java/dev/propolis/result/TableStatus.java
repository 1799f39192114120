package dev.propolis.result;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import java.util.Locale;

/** Whether a table was read. Its JSON is in lower case. */
public enum TableStatus {
  OK,
  DECLINED,
  ERROR;

  /** The status of a table that this problem kept from being read. */
  public static TableStatus of(Problem problem) {
    return problem.code() == ErrorCode.DECLINED ? DECLINED : ERROR;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
