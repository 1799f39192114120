package dev.propolis.internal.support;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import java.util.Arrays;

/** Turns exceptions into what results say. */
public final class Problems {
  private Problems() {}

  /** What a rule's exception means for its check. One that stops the whole run is thrown on. */
  public static Problem ofRule(RuntimeException failure) {
    if (failure instanceof PropolisException known) {
      if (known.code().stopsEverything()) {
        throw known;
      }
      return known.problem();
    }
    return new Problem(ErrorCode.RULE_FAILED, null, "The rule threw " + describe(failure) + ".");
  }

  /** Without its message, which may quote a row. */
  public static String describe(Throwable failure) {
    return failure.getClass().getName()
        + Arrays.stream(failure.getStackTrace())
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }
}
