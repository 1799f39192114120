package dev.propolis.format.parquet;

import dev.propolis.format.FormatException;

/** DELTA_BINARY_PACKED: blocks of miniblocks of bit-packed differences between neighbours. */
final class DeltaDecoder {
  private final Cursor input;
  private final int unusedBits;
  private final int miniblocksPerBlock;
  private final int valuesPerMiniblock;

  private long unreadValues;
  private boolean atFirstValue = true;
  private long previous;
  private long minDelta;
  private int widthsStart;
  private int nextMiniblock;
  private int leftInMiniblock;
  private int bitWidth;
  private long bitPosition;

  /** Starts at the header, for integers that wrap around at {@code valueBytes}. */
  DeltaDecoder(Cursor input, int valueBytes) throws FormatException {
    this.input = input;
    this.unusedBits = Long.SIZE - valueBytes * Byte.SIZE;
    long blockSize = input.readVarint();
    long miniblocks = input.readVarint();
    if (miniblocks <= 0
        || blockSize < miniblocks
        || blockSize > Integer.MAX_VALUE
        || blockSize % (miniblocks * Byte.SIZE) != 0) {
      throw FormatException.corrupt("a delta-encoded page has an impossible block size");
    }
    miniblocksPerBlock = (int) miniblocks;
    valuesPerMiniblock = (int) (blockSize / miniblocks);
    nextMiniblock = miniblocksPerBlock;
    unreadValues = input.readVarint();
    previous = input.readZigZag();
  }

  /** A decoder of the ints that start here. The cursor moves to what follows them. */
  static DeltaDecoder takeInts(Cursor page) throws FormatException {
    Cursor copy = new Cursor(page.data(), page.position(), page.remaining());
    DeltaDecoder scout = new DeltaDecoder(page, Integer.BYTES);
    for (scout.unreadValues--;
        scout.unreadValues > 0;
        scout.unreadValues -= scout.valuesPerMiniblock) {
      scout.startMiniblock(scout.unreadValues);
    }
    return new DeltaDecoder(copy, Integer.BYTES);
  }

  void read(long[] out, int count) throws FormatException {
    if (count > unreadValues) {
      throw FormatException.corrupt("a delta-encoded page has too few values");
    }
    int done = 0;
    if (atFirstValue && count > 0) {
      atFirstValue = false;
      out[done++] = previous;
    }
    while (done < count) {
      if (leftInMiniblock == 0) {
        startMiniblock(unreadValues - done);
      }
      int end = done + Math.min(count - done, leftInMiniblock);
      accumulate(out, done, end);
      leftInMiniblock -= end - done;
      done = end;
    }
    unreadValues -= count;
  }

  private void startMiniblock(long valuesLeft) throws FormatException {
    if (nextMiniblock == miniblocksPerBlock) {
      minDelta = input.readZigZag();
      widthsStart = input.take(miniblocksPerBlock);
      nextMiniblock = 0;
    }
    bitWidth = input.data()[widthsStart + nextMiniblock++] & 0xFF;
    if (bitWidth > Long.SIZE) {
      throw FormatException.corrupt("a delta-encoded page has values of over 64 bits");
    }
    // The last miniblock should be padded to its full size, but not every writer does that.
    long needed = (Math.min(valuesLeft, valuesPerMiniblock) * bitWidth + 7) / Byte.SIZE;
    long padded = (long) valuesPerMiniblock * bitWidth / Byte.SIZE;
    bitPosition =
        (long) input.take(Math.max(needed, Math.min(padded, input.remaining()))) * Byte.SIZE;
    leftInMiniblock = valuesPerMiniblock;
  }

  private void accumulate(long[] out, int from, int to) {
    byte[] data = input.data();
    long mask = bitWidth == Long.SIZE ? -1 : (1L << bitWidth) - 1;
    long value = previous;
    long bit = bitPosition;
    for (int i = from; i < to; i++, bit += bitWidth) {
      int at = (int) (bit >>> 3);
      int shift = (int) (bit & 7);
      long delta = Cursor.longAt(data, at) >>> shift;
      if (shift + bitWidth > Long.SIZE) {
        delta |= (long) data[at + Long.BYTES] << (Long.SIZE - shift);
      }
      value += minDelta + (delta & mask);
      out[i] = value << unusedBits >> unusedBits;
    }
    previous = value;
    bitPosition = bit;
  }
}
