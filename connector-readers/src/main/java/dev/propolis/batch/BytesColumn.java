package dev.propolis.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.type.HiveType;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text, as UTF-8, and binary values: slices of one array. A char is held without its padding. */
public final class BytesColumn extends FlatColumn {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long TOP_BITS = 0x8080808080808080L;

  private static final int MAX_DENSE_BYTES = 128;
  private static final int MAX_WORDWISE_BYTES = 32;

  private final byte[] data;
  private final int[] starts;
  private final int[] lengths;

  public BytesColumn(
      HiveType type,
      byte[] data,
      int[] starts,
      int[] lengths,
      int size,
      boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.data = data;
    this.starts = starts;
    this.lengths = lengths;
  }

  static BytesColumn encode(HiveType type, List<Object> values) {
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    int[] starts = new int[values.size()];
    int[] lengths = new int[values.size()];
    for (int row = 0; row < starts.length; row++) {
      byte[] bytes =
          values.get(row) instanceof String text ? text.getBytes(UTF_8) : (byte[]) values.get(row);
      starts[row] = data.size();
      lengths[row] =
          type.kind() == HiveType.Kind.CHAR ? unpaddedLength(bytes, 0, bytes.length) : bytes.length;
      data.writeBytes(bytes);
    }
    return new BytesColumn(type, data.toByteArray(), starts, lengths, starts.length, null);
  }

  /** The length of a slice without its trailing spaces. */
  public static int unpaddedLength(byte[] data, int start, int length) {
    int end = start + length;
    while (end > start && data[end - 1] == ' ') {
      end--;
    }
    return end - start;
  }

  /** Whether a byte of UTF-8 is the first of its code point. */
  public static boolean startsCodePoint(byte utf8) {
    return (utf8 & 0xC0) != 0x80;
  }

  public byte[] data() {
    return data;
  }

  public int[] starts() {
    return starts;
  }

  /** The lengths in bytes. */
  public int[] lengths() {
    return lengths;
  }

  int length(int row) {
    return lengthOfStart(row, lengths[row]);
  }

  /** Whether a row is over a {@linkplain #allLengths length}. This seldom looks at all of it. */
  public boolean isLongerThan(int row, long limit) {
    return lengths[row] > limit
        && (lengthOfStart(row, (int) limit + 1) > limit || length(row) > limit);
  }

  private int lengthOfStart(int row, int bytes) {
    if (type().kind() == HiveType.Kind.BINARY) {
      return bytes;
    }
    int at = starts[row];
    int end = at + bytes;
    int length = bytes;
    for (; at < end - Long.BYTES; at += Long.BYTES) {
      length -= Long.bitCount(continuing(at));
    }
    if (at < end && at + Long.BYTES <= data.length) {
      // The shift drops the bytes past the end.
      return length - Long.bitCount(continuing(at) << ((at + Long.BYTES - end) * Byte.SIZE));
    }
    for (; at < end; at++) {
      length -= startsCodePoint(data[at]) ? 0 : 1;
    }
    return length;
  }

  /** The top bit of each of eight bytes that continues a code point, and so is 10xxxxxx. */
  private long continuing(int at) {
    long word = (long) LONGS.get(data, at);
    return word & ~(word << 1) & TOP_BITS;
  }

  /** What Hive's {@code length} gives for each row: code points for text, and bytes for binary. */
  public int[] allLengths() {
    if (type().kind() == HiveType.Kind.BINARY || isDenseAscii()) {
      return lengths;
    }
    int[] all = new int[size()];
    Arrays.setAll(all, this::length);
    return all;
  }

  /** Looks at the whole span of the values at once, unless it is mostly gaps. */
  private boolean isDenseAscii() {
    int from = data.length;
    int to = 0;
    long total = 0;
    for (int row = 0; row < size(); row++) {
      from = Math.min(from, starts[row]);
      to = Math.max(to, starts[row] + lengths[row]);
      total += lengths[row] + Long.BYTES;
    }
    // The gaps hold lengths, and those of long values look like text outside ASCII.
    if (to - from > 2 * total || total > (long) size() * MAX_DENSE_BYTES) {
      return false;
    }
    long seen = 0;
    for (; from <= to - Long.BYTES; from += Long.BYTES) {
      seen |= (long) LONGS.get(data, from);
    }
    for (; from < to; from++) {
      seen |= data[from];
    }
    return (seen & TOP_BITS) == 0;
  }

  /** A text without a char's padding. */
  public String text(int row) {
    return new String(data, starts[row], lengths[row], UTF_8);
  }

  @Override
  public Object value(int row) {
    if (type().kind() == HiveType.Kind.BINARY) {
      return Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
    }
    String text = text(row);
    return type().kind() == HiveType.Kind.CHAR
        ? text + " ".repeat(Math.max(0, type().maxLength() - length(row)))
        : text;
  }

  @Override
  public int compare(int row, FlatColumn other, int otherRow) {
    BytesColumn that = (BytesColumn) other;
    int start = starts[row];
    int otherStart = that.starts[otherRow];
    // Most values differ early, where setting up the library's comparison costs the most.
    int shared = Math.min(MAX_WORDWISE_BYTES, Math.min(lengths[row], that.lengths[otherRow]));
    for (int at = 0; at <= shared - Long.BYTES; at += Long.BYTES) {
      long word = (long) LONGS.get(data, start + at);
      long otherWord = (long) LONGS.get(that.data, otherStart + at);
      if (word != otherWord) {
        return Long.compareUnsigned(Long.reverseBytes(word), Long.reverseBytes(otherWord));
      }
    }
    return Arrays.compareUnsigned(
        data,
        start,
        start + lengths[row],
        that.data,
        otherStart,
        otherStart + that.lengths[otherRow]);
  }

  @Override
  FlatColumn gather(int[] rows, int count, boolean @Nullable [] mask) {
    return new BytesColumn(
        type(),
        data,
        Gather.select(starts, rows, count),
        Gather.select(lengths, rows, count),
        count,
        mask);
  }
}
