package dev.propolis.internal.incremental;

import dev.propolis.internal.exec.States;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collection;

/**
 * Something that is worked out for each partition by itself, stored, and merged for the table.
 *
 * @param <A> its state while a partition is read
 */
public interface Metric<A extends Accumulator<A>> {
  /** Whose states these are. A run deletes the outdated states only of the kinds that it uses. */
  enum Kind {
    PROFILE,
    CHECK,
    ROWS
  }

  Kind kind();

  /** All that the state depends on, besides the partition's rows. */
  String signature();

  Collection<Field> fields();

  /** Whether it takes much memory. Two such never share a pass. */
  default boolean isLarge() {
    return false;
  }

  default boolean covers(String partition) {
    return true;
  }

  /** Called once before any state is made, on the thread that runs the job. */
  default void prepare() {}

  States<A> states();

  /**
   * Writes the state of a whole partition, and says whether it may be stored.
   *
   * @param firstPosition where the partition starts, which may be elsewhere when the state is read
   */
  boolean write(A state, long firstPosition, DataOutput out) throws IOException;

  /** Reads a state on any thread, and returns the step that merges it into the table's. */
  Runnable read(String partition, DataInput in, long firstPosition) throws IOException;
}
