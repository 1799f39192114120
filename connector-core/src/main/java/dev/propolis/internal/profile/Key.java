package dev.propolis.internal.profile;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.WideColumn;
import dev.propolis.type.HiveType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** A value that outlives its batch, in a form that sorts as the value does. */
final class Key implements Comparable<Key> {
  /** Of a longer text or binary value, only the start is kept. */
  static final int MAX_BYTES = 1024;

  private static final byte[] NO_BYTES = {};
  static final Key ZERO = new Key(0, 0);
  private static final long TRUNCATED = 1;

  private final byte[] bytes;
  private final long high;
  private final long low;

  private Key(byte[] bytes, long high, long low) {
    this.bytes = bytes;
    this.high = high;
    this.low = low;
  }

  /** A long, the order key of a double, or the two halves of a wide value. */
  Key(long high, long low) {
    this(NO_BYTES, high, low);
  }

  static Key of(FlatColumn values, int row) {
    if (values instanceof BytesColumn column) {
      int start = column.starts()[row];
      int length = column.lengths()[row];
      return new Key(
          Arrays.copyOfRange(column.data(), start, start + Math.min(length, MAX_BYTES)),
          length > MAX_BYTES ? TRUNCATED : 0,
          0);
    }
    return new Key(high(values, row), low(values, row));
  }

  static long high(FlatColumn values, int row) {
    if (values instanceof LongColumn longs) {
      return longs.values()[row];
    }
    return values instanceof DoubleColumn doubles
        ? DoubleColumn.orderKey(doubles.values()[row])
        : ((WideColumn) values).highs()[row];
  }

  long high() {
    return high;
  }

  static long low(FlatColumn values, int row) {
    return values instanceof WideColumn wide ? wide.lows()[row] : 0;
  }

  long low() {
    return low;
  }

  boolean isTruncated() {
    return bytes.length > 0 && high == TRUNCATED;
  }

  Object toValue(HiveType type) {
    FlatColumn column =
        switch (FlatColumn.Shape.of(type)) {
          case LONG -> new LongColumn(type, new long[] {high}, 1, null);
          case DOUBLE ->
              new DoubleColumn(type, new double[] {DoubleColumn.fromOrderKey(high)}, 1, null);
          case WIDE -> new WideColumn(type, new long[] {high}, new long[] {low}, 1, null);
          case BYTES ->
              new BytesColumn(type, bytes, new int[1], new int[] {wholeLength(type)}, 1, null);
        };
    return column.value(0);
  }

  /** Leaves out a last code point, which may have been cut in two. */
  private int wholeLength(HiveType type) {
    if (!isTruncated() || !type.isText()) {
      return bytes.length;
    }
    int length = bytes.length - 1;
    while (length > 0 && !BytesColumn.startsCodePoint(bytes[length])) {
      length--;
    }
    return length;
  }

  @Override
  public int compareTo(Key other) {
    int byBytes =
        bytes.length + other.bytes.length == 0 ? 0 : Arrays.compareUnsigned(bytes, other.bytes);
    return byBytes != 0 ? byBytes : WideColumn.compare(high, low, other.high, other.low);
  }

  /** Writes what differs from the key before, which in sorted keys is little. */
  void writeAfter(Key previous, DataOutput out) throws IOException {
    int shared = Math.floorMod(Arrays.mismatch(bytes, previous.bytes), bytes.length + 1);
    out.writeShort(bytes.length);
    if (bytes.length > 0) {
      out.writeShort(shared);
      out.write(bytes, shared, bytes.length - shared);
    }
    VarLongs.write(out, high - previous.high);
    VarLongs.write(out, low);
  }

  static Key readAfter(Key previous, DataInput in) throws IOException {
    int length = in.readUnsignedShort();
    byte[] bytes = length == 0 ? NO_BYTES : Arrays.copyOf(previous.bytes, length);
    if (length > 0) {
      int shared = in.readUnsignedShort();
      in.readFully(bytes, shared, length - shared);
    }
    return new Key(bytes, previous.high + VarLongs.read(in), VarLongs.read(in));
  }

  byte[] bytes() {
    return bytes;
  }
}
