package dev.propolis.format.parquet;

import dev.propolis.batch.FlatColumn;
import dev.propolis.format.FormatException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Decodes the values of a page that is not dictionary-encoded. NULLs are not among them. */
interface ValueDecoder {
  /** The next {@code count} values, held in the buffer. */
  FlatColumn read(ValueBuffer buffer, int count) throws FormatException;

  static ValueDecoder of(Encoding encoding, Leaf leaf, Cursor page) throws FormatException {
    Type type = leaf.physical();
    boolean isBytes = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
    if (encoding == Encoding.PLAIN) {
      return PlainDecoders.of(leaf, page);
    }
    if (encoding == Encoding.RLE && type == Type.BOOLEAN) {
      return PlainDecoders.booleans(new HybridDecoder(page.slice(page.readInt()), 1));
    }
    if (encoding == Encoding.BYTE_STREAM_SPLIT && leaf.width() > 0) {
      return PlainDecoders.of(leaf, PlainDecoders.joinStreams(page, leaf.width()));
    }
    if (encoding == Encoding.DELTA_BINARY_PACKED && (type == Type.INT32 || type == Type.INT64)) {
      DeltaDecoder deltas = new DeltaDecoder(page, leaf.width());
      return (buffer, count) -> {
        deltas.read(buffer.longs(), count);
        return buffer.asLongs(count);
      };
    }
    if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && isBytes) {
      return new DeltaBytesDecoders.Lengths(page);
    }
    if (encoding == Encoding.DELTA_BYTE_ARRAY && isBytes) {
      return new DeltaBytesDecoders.Prefixes(page);
    }
    throw FormatException.unsupported("it encodes " + type + " values as " + encoding);
  }
}
