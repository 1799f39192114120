package dev.propolis.format.parquet;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.type.HiveType;
import org.jspecify.annotations.Nullable;

/** The arrays that a column's values are decoded into, made on first use and then reused. */
final class ValueBuffer {
  private final HiveType type;
  private final int capacity;
  private long @Nullable [] longs;
  private double @Nullable [] doubles;
  private int @Nullable [] starts;
  private int @Nullable [] lengths;

  ValueBuffer(HiveType type, int capacity) {
    this.type = type;
    this.capacity = capacity;
  }

  long[] longs() {
    if (longs == null) {
      longs = new long[capacity];
    }
    return longs;
  }

  double[] doubles() {
    if (doubles == null) {
      doubles = new double[capacity];
    }
    return doubles;
  }

  int[] starts() {
    if (starts == null) {
      starts = new int[capacity];
    }
    return starts;
  }

  int[] lengths() {
    if (lengths == null) {
      lengths = new int[capacity];
    }
    return lengths;
  }

  FlatColumn asLongs(int count) {
    return new LongColumn(type, longs(), count, null);
  }

  FlatColumn asDoubles(int count) {
    return new DoubleColumn(type, doubles(), count, null);
  }

  FlatColumn asSlicesOf(byte[] data, int count) {
    return new BytesColumn(type, data, starts(), lengths(), count, null);
  }
}
