package dev.propolis.internal.support;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;

/** Work stops when its thread is interrupted. The thread stays interrupted. */
public final class Cancellation {
  private Cancellation() {}

  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw exception();
    }
  }

  public static PropolisException exception() {
    return new PropolisException(ErrorCode.CANCELLED, "The run was cancelled.");
  }
}
