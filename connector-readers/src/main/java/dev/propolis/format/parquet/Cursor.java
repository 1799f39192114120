package dev.propolis.format.parquet;

import dev.propolis.format.FormatException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A position in part of a page. Every page buffer has {@link #PADDING} spare bytes at its end, so
 * that decoders can load a whole long wherever a value starts.
 */
final class Cursor {
  static final int PADDING = 2 * Long.BYTES;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] data;
  private final int end;
  private int position;

  Cursor(byte[] data, int start, int length) {
    this.data = data;
    this.position = start;
    this.end = start + length;
  }

  /** The buffer if it holds that many bytes and the padding, or else a new one that does. */
  static byte[] ensureCapacity(byte[] buffer, int length) {
    return buffer.length >= length + PADDING
        ? buffer
        : new byte[length + (buffer.length == 0 ? 0 : length / 4) + PADDING];
  }

  static int intAt(byte[] data, int at) {
    return (int) INTS.get(data, at);
  }

  static long longAt(byte[] data, int at) {
    return (long) LONGS.get(data, at);
  }

  static void putLong(byte[] data, int at, long value) {
    LONGS.set(data, at, value);
  }

  /** A two's complement number of one to eight bytes. */
  static long signedBigEndianAt(byte[] data, int at, int length) {
    return Long.reverseBytes(longAt(data, at)) >> (Long.SIZE - length * Byte.SIZE);
  }

  byte[] data() {
    return data;
  }

  int position() {
    return position;
  }

  int remaining() {
    return end - position;
  }

  /** Moves past some bytes, and returns where they start. */
  int take(long length) throws FormatException {
    if (length < 0 || length > remaining()) {
      throw endsEarly();
    }
    position += (int) length;
    return position - (int) length;
  }

  /** Moves past values that each follow their length, and notes where they lie. */
  void takeSized(int[] starts, int[] lengths, int count) throws FormatException {
    // Each value waits for the one before, so the position is kept out of memory meanwhile.
    int at = position;
    for (int i = 0; i < count; i++) {
      int length = intAt(data, at);
      at += Integer.BYTES;
      if (length < 0 || length > end - at) {
        throw endsEarly();
      }
      starts[i] = at;
      lengths[i] = length;
      at += length;
    }
    position = at;
  }

  private static FormatException endsEarly() {
    return FormatException.corrupt("a page ends before its values do");
  }

  /** Moves past some bytes, and returns a cursor over them. */
  Cursor slice(long length) throws FormatException {
    return new Cursor(data, take(length), (int) length);
  }

  int readByte() throws FormatException {
    return data[take(1)] & 0xFF;
  }

  int readInt() throws FormatException {
    return intAt(data, take(Integer.BYTES));
  }

  long readVarint() throws FormatException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw FormatException.corrupt("a number in a page is too long");
  }

  long readZigZag() throws FormatException {
    long value = readVarint();
    return (value >>> 1) ^ -(value & 1);
  }
}
