package dev.propolis.format.parquet;

import dev.propolis.format.FormatException;
import java.util.Arrays;

/** Parquet's mix of repeated runs and bit-packed runs, used for levels, ids and booleans. */
final class HybridDecoder {
  private static final int GROUP = 8;

  private final Cursor input;
  private final int bitWidth;

  private long leftInRun;
  private boolean packed;
  private int repeated;
  private long bitPosition;

  HybridDecoder(Cursor input, int bitWidth) throws FormatException {
    if (bitWidth > Integer.SIZE) {
      throw FormatException.corrupt("a page has ids of over 32 bits");
    }
    this.input = input;
    this.bitWidth = bitWidth;
  }

  private HybridDecoder(byte[] data, int start, int length) {
    this.input = new Cursor(data, 0, 0);
    this.bitWidth = 1;
    this.packed = true;
    this.bitPosition = (long) start * Byte.SIZE;
    this.leftInRun = (long) length * Byte.SIZE;
  }

  /** Bare bits, lowest first, as in plain booleans. */
  static HybridDecoder ofBits(Cursor bits) {
    return new HybridDecoder(bits.data(), bits.position(), bits.remaining());
  }

  /** Bare bits, highest first, as in the deprecated BIT_PACKED levels. */
  static HybridDecoder ofBigEndianBits(Cursor page, int count) throws FormatException {
    Cursor bits = page.slice((count + 7L) / Byte.SIZE);
    byte[] reversed = new byte[bits.remaining() + Cursor.PADDING];
    for (int i = 0; i < bits.remaining(); i++) {
      reversed[i] = (byte) (Integer.reverse(bits.data()[bits.position() + i]) >>> 24);
    }
    return new HybridDecoder(reversed, 0, bits.remaining());
  }

  /** Passes over the next values if one run repeats this value for all of them. */
  boolean skipIfAll(int value, int count) throws FormatException {
    startRunIfNeeded();
    if (packed || repeated != value || leftInRun < count) {
      return false;
    }
    leftInRun -= count;
    return true;
  }

  void read(int[] out, int count) throws FormatException {
    for (int done = 0; done < count; ) {
      startRunIfNeeded();
      int end = (int) Math.min(count, done + leftInRun);
      if (packed) {
        unpack(out, done, end);
      } else {
        Arrays.fill(out, done, end, repeated);
      }
      leftInRun -= end - done;
      done = end;
    }
  }

  private void startRunIfNeeded() throws FormatException {
    while (leftInRun == 0) {
      long header = input.readVarint();
      long length = (header >>> 1) & Integer.MAX_VALUE;
      packed = (header & 1) == 1;
      if (packed) {
        // Some writers leave out the bytes that would only pad the last group.
        long bytes = Math.min(length * bitWidth, input.remaining());
        bitPosition = (long) input.take(bytes) * Byte.SIZE;
        leftInRun = bitWidth == 0 ? length * GROUP : bytes * Byte.SIZE / bitWidth;
      } else {
        repeated =
            (int) (Cursor.longAt(input.data(), input.take((bitWidth + 7) / Byte.SIZE)) & mask());
        leftInRun = length;
      }
    }
  }

  private void unpack(int[] out, int from, int to) {
    int i = from;
    // A group of eight starts on a byte, and up to this width each half of it fits a long.
    if (bitWidth <= Short.SIZE) {
      for (; i < to && bitPosition % Byte.SIZE != 0; i++) {
        out[i] = unpackOne();
      }
      i = unpackGroups(out, i, (to - i) / GROUP);
    }
    for (; i < to; i++) {
      out[i] = unpackOne();
    }
  }

  private int unpackOne() {
    long word = Cursor.longAt(input.data(), (int) (bitPosition >>> 3)) >>> (bitPosition & 7);
    bitPosition += bitWidth;
    return (int) (word & mask());
  }

  /** Returns the index after the last value. */
  private int unpackGroups(int[] out, int from, int groups) {
    byte[] data = input.data();
    int width = bitWidth;
    int mask = (int) mask();
    int at = (int) (bitPosition >>> 3);
    int to = from + groups * GROUP;
    for (int i = from; i < to; i += GROUP, at += width) {
      unpackFour(Cursor.longAt(data, at), width, mask, out, i);
      // With an odd width, the second half starts in the middle of a byte.
      unpackFour(Cursor.longAt(data, at + width / 2) >>> (width % 2 * 4), width, mask, out, i + 4);
    }
    bitPosition += (long) (to - from) * width;
    return to;
  }

  private static void unpackFour(long word, int width, int mask, int[] out, int at) {
    out[at] = (int) word & mask;
    word >>>= width;
    out[at + 1] = (int) word & mask;
    word >>>= width;
    out[at + 2] = (int) word & mask;
    word >>>= width;
    out[at + 3] = (int) word & mask;
  }

  private long mask() {
    return (1L << bitWidth) - 1;
  }
}
