package dev.propolis.internal.exec;

import java.util.function.LongSupplier;

/** An amount of memory or disk that a connection's runs share. */
final class Budget {
  private final LongSupplier measure;
  private long limit = -1;
  private long used;

  /** The limit is measured when it is first needed, and again whenever nothing is in use. */
  Budget(LongSupplier measure) {
    this.measure = measure;
  }

  synchronized long limit() {
    if (used == 0) {
      limit = measure.getAsLong();
    }
    return limit;
  }

  synchronized boolean tryTake(long bytes) {
    boolean fits = bytes <= limit() - used;
    used += fits ? bytes : 0;
    return fits;
  }

  synchronized void giveBack(long bytes) {
    used -= bytes;
  }
}
