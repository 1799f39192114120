package dev.propolis.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value. */
final class Bounds {
  private @Nullable Key min;
  private @Nullable Key max;

  /** The bounds of values that are neither NULL nor NaN. */
  static Bounds of(FlatColumn values) {
    Bounds bounds = new Bounds();
    if (values.size() == 0) {
      return bounds;
    }
    if (values instanceof LongColumn longs) {
      bounds.findLongs(longs.values(), values.size());
    } else if (values instanceof DoubleColumn doubles) {
      bounds.findDoubles(doubles.values(), values.size());
    } else {
      bounds.findAny(values);
    }
    return bounds;
  }

  private void findLongs(long[] values, int size) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      least = Math.min(least, values[row]);
      greatest = Math.max(greatest, values[row]);
    }
    min = new Key(least, 0);
    max = new Key(greatest, 0);
  }

  private void findDoubles(double[] values, int size) {
    double least = values[0];
    double greatest = values[0];
    for (int row = 1; row < size; row++) {
      // Math.min takes longer, to handle NaN and the sign of zero, and neither matters here.
      least = values[row] < least ? values[row] : least;
      greatest = values[row] > greatest ? values[row] : greatest;
    }
    min = new Key(DoubleColumn.orderKey(least), 0);
    max = new Key(DoubleColumn.orderKey(greatest), 0);
  }

  private void findAny(FlatColumn values) {
    int least = 0;
    int greatest = 0;
    for (int row = 1; row < values.size(); row++) {
      if (values.compare(row, values, greatest) > 0) {
        greatest = row;
      } else if (values.compare(row, values, least) < 0) {
        least = row;
      }
    }
    min = Key.of(values, least);
    max = Key.of(values, greatest);
  }

  void merge(Bounds other) {
    if (min == null || (other.min != null && other.min.compareTo(min) < 0)) {
      min = other.min;
    }
    if (max == null || (other.max != null && other.max.compareTo(max) > 0)) {
      max = other.max;
    }
  }

  @Nullable Key min() {
    return min;
  }

  @Nullable Key max() {
    return max;
  }

  Stream<Key> keys() {
    return Stream.concat(Stream.ofNullable(min), Stream.ofNullable(max));
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeBoolean(min != null);
    if (min != null) {
      min.writeAfter(Key.ZERO, out);
      requireNonNull(max).writeAfter(Key.ZERO, out);
    }
  }

  void readFrom(DataInput in) throws IOException {
    if (in.readBoolean()) {
      min = Key.readAfter(Key.ZERO, in);
      max = Key.readAfter(Key.ZERO, in);
    }
  }
}
