package dev.propolis.format.parquet;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.format.FormatException;
import java.util.Arrays;

/** The two encodings of byte arrays that rest on {@link DeltaDecoder}. */
final class DeltaBytesDecoders {
  private static final int MAX_BATCH_BYTES = 256 << 20;

  private DeltaBytesDecoders() {}

  /** DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
  static final class Lengths implements ValueDecoder {
    private final DeltaDecoder lengths;
    private final Cursor bytes;

    Lengths(Cursor page) throws FormatException {
      lengths = DeltaDecoder.takeInts(page);
      bytes = page;
    }

    @Override
    public FlatColumn read(ValueBuffer buffer, int count) throws FormatException {
      long[] decoded = buffer.longs();
      lengths.read(decoded, count);
      for (int i = 0; i < count; i++) {
        buffer.starts()[i] = bytes.take(decoded[i]);
        buffer.lengths()[i] = (int) decoded[i];
      }
      return buffer.asSlicesOf(bytes.data(), count);
    }
  }

  /** DELTA_BYTE_ARRAY: how much each value shares with the one before, then the rest of each. */
  static final class Prefixes implements ValueDecoder {
    private final DeltaDecoder prefixLengths;
    private final Lengths suffixes;
    private byte[] joined = new byte[Cursor.PADDING];
    private byte[] last = new byte[0];

    Prefixes(Cursor page) throws FormatException {
      prefixLengths = DeltaDecoder.takeInts(page);
      suffixes = new Lengths(page);
    }

    @Override
    public FlatColumn read(ValueBuffer buffer, int count) throws FormatException {
      byte[] suffixData = ((BytesColumn) suffixes.read(buffer, count)).data();
      int[] starts = buffer.starts();
      int[] lengths = buffer.lengths();
      long[] prefixes = buffer.longs();
      prefixLengths.read(prefixes, count);
      joined = Cursor.ensureCapacity(joined, joinedLength(prefixes, lengths, count));

      byte[] before = last;
      int beforeStart = 0;
      int end = 0;
      for (int i = 0; i < count; i++) {
        int prefix = (int) prefixes[i];
        System.arraycopy(before, beforeStart, joined, end, prefix);
        System.arraycopy(suffixData, starts[i], joined, end + prefix, lengths[i]);
        before = joined;
        beforeStart = end;
        starts[i] = end;
        lengths[i] += prefix;
        end += lengths[i];
      }
      if (count > 0) {
        last = Arrays.copyOfRange(joined, beforeStart, end);
      }
      return buffer.asSlicesOf(joined, count);
    }

    private int joinedLength(long[] prefixes, int[] suffixLengths, int count)
        throws FormatException {
      long total = 0;
      long lengthBefore = last.length;
      for (int i = 0; i < count; i++) {
        if (prefixes[i] < 0 || prefixes[i] > lengthBefore) {
          throw FormatException.corrupt("a value shares more bytes than the one before it has");
        }
        lengthBefore = prefixes[i] + suffixLengths[i];
        total += lengthBefore;
      }
      if (total > MAX_BATCH_BYTES) {
        throw FormatException.unsupported(
            "a page expands to over " + (MAX_BATCH_BYTES >> 20) + " MB");
      }
      return (int) total;
    }
  }
}
