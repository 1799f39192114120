package dev.propolis.internal.catalog;

import dev.propolis.error.DeclineReason;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import java.util.Optional;

/** Why a table is not read, and what its owner can do. */
public record Decline(DeclineReason reason, String message, String advice) {
  public static void requireNone(Optional<Decline> decline, TableRecord table) {
    if (decline.isPresent()) {
      throw decline.get().toException(table);
    }
  }

  public PropolisException toException(TableRecord table) {
    return new PropolisException(
        new Problem(ErrorCode.DECLINED, reason, table + " is declined. " + message + " " + advice),
        null);
  }
}
