package dev.propolis.spi;

import dev.propolis.batch.Batch;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The state of a metric over some rows. Each part of a table gets one, on one thread, and the
 * states are then merged in table order.
 *
 * @param <A> the implementing class
 */
public interface Accumulator<A extends Accumulator<A>> {
  /** Takes in a batch, which may be empty and is not valid after this call. */
  void add(Batch batch);

  /** Called after the last batch, on the same thread, for work that was put off. */
  default void finish() {}

  /** Takes in a finished state of later rows, which is not used again. */
  void merge(A later);

  /** Writes a finished state, starting with a version number. */
  void writeTo(DataOutput out) throws IOException;

  /** Fills an empty state with what {@link #writeTo} wrote. */
  void readFrom(DataInput in) throws IOException;

  /** Reads a one-byte version number, and fails unless it is the expected one. */
  static void readVersion(DataInput in, int expected) throws IOException {
    int version = in.readUnsignedByte();
    if (version != expected) {
      throw new IOException("The state has version " + version + ", but " + expected + " is read");
    }
  }
}
