package dev.propolis.internal.source;

import java.util.Iterator;

/** The splits of a table, in table order, for one thread. */
public interface Splits extends Iterator<Split>, AutoCloseable {
  /** As small a split as there can be, for a reader that may stop early. */
  default Split nextSmallest() {
    return next();
  }

  /** Says that this split and all before it have been read. */
  default void finished(Split split) {}

  /** Says that all splits have been read, and throws if the table has changed meanwhile. */
  default void finishedAll() {}

  /** Stops whatever is still under way. */
  @Override
  void close();
}
