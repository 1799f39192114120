package dev.propolis.format.parquet;

import dev.propolis.format.FormatException;

/**
 * Snappy's raw format: a length, then elements that each are literal bytes or a copy of earlier
 * output. Most elements are short, and thanks to the {@link Cursor#PADDING} of both buffers they
 * are moved as two longs without a look at where the buffers end. That beats the libraries.
 */
final class SnappyBlock {
  private static final int LITERAL = 0;
  private static final int NEAR_COPY = 1;
  private static final int FAR_COPY = 3;
  private static final int MAX_LENGTH_IN_TAG = 60;
  private static final int SHORT_BYTES = 2 * Long.BYTES;

  /** For each tag of a copy: the length in the low byte, and above it the offset's high bits. */
  private static final int[] COPIES = new int[256];

  /** For each tag of a copy: which of the bits after it are the rest of the offset. */
  private static final int[] OFFSET_MASKS = new int[256];

  static {
    for (int tag = 0; tag < COPIES.length; tag++) {
      OFFSET_MASKS[tag] = (tag & 3) == NEAR_COPY ? 0xFF : 0xFFFF;
      COPIES[tag] =
          (tag & 3) == NEAR_COPY ? (4 + ((tag >> 2) & 7)) | ((tag >> 5) << 8) : (tag >> 2) + 1;
    }
  }

  private SnappyBlock() {}

  /**
   * Returns how many bytes the block holds. Damage may also show as an {@link
   * IndexOutOfBoundsException}, and may spoil all of the output buffer.
   */
  static int decompress(Cursor block, byte[] out) throws FormatException {
    long declared = block.readVarint();
    byte[] in = block.data();
    int at = block.position();
    int end = at + block.remaining();
    int produced = 0;
    while (at < end) {
      int word = Cursor.intAt(in, at++);
      int tag = word & 0xFF;
      int kind = word & 3;
      int length;
      if (kind == LITERAL) {
        length = (tag >> 2) + 1;
        if (length <= SHORT_BYTES) {
          moveShort(in, at, out, produced);
        } else {
          if (length > MAX_LENGTH_IN_TAG) {
            int lengthBytes = length - MAX_LENGTH_IN_TAG;
            length = Math.toIntExact(lowBytes(Cursor.longAt(in, at), lengthBytes) + 1);
            at += lengthBytes;
          }
          System.arraycopy(in, at, out, produced, length);
        }
        at += length;
      } else {
        int offset;
        if (kind == FAR_COPY) {
          offset = Cursor.intAt(in, at);
          at += Integer.BYTES;
        } else {
          offset = (COPIES[tag] & ~0xFF) | ((word >>> Byte.SIZE) & OFFSET_MASKS[tag]);
          at += kind;
        }
        length = COPIES[tag] & 0xFF;
        if (length <= SHORT_BYTES && offset >= length) {
          moveShort(out, produced - offset, out, produced);
        } else {
          repeat(out, produced, offset, length);
        }
      }
      produced += length;
    }
    if (at != end || produced != declared) {
      throw FormatException.corrupt("a Snappy block does not end where it should");
    }
    return produced;
  }

  /** A copy may overlap what it writes, and then repeats itself. */
  private static void repeat(byte[] out, int to, int offset, int length) throws FormatException {
    int from = to - offset;
    if (offset >= Long.BYTES) {
      for (int i = 0; i < length; i += SHORT_BYTES) {
        moveShort(out, from + i, out, to + i);
      }
    } else if (offset > 0) {
      for (int i = 0; i < length; i++) {
        out[to + i] = out[from + i];
      }
    } else {
      throw FormatException.corrupt("a Snappy block copies bytes that are yet to come");
    }
  }

  private static void moveShort(byte[] source, int from, byte[] out, int to) {
    Cursor.putLong(out, to, Cursor.longAt(source, from));
    Cursor.putLong(out, to + Long.BYTES, Cursor.longAt(source, from + Long.BYTES));
  }

  private static long lowBytes(long word, int count) {
    return word & ((1L << (count * Byte.SIZE)) - 1);
  }
}
