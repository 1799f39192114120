package dev.propolis.format.parquet;

import dev.propolis.format.FormatException;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Steps through the pages of a column chunk, checking and decompressing them. */
final class PageReader {
  private static final int MAX_PAGE_BYTES = 256 << 20;

  private final ChunkInput input;
  private final Codec codec;
  private byte[] decompressed = new byte[0];

  PageReader(InputFile file, ColumnMetaData chunk) throws FormatException {
    input = new ChunkInput(file, rangeOf(chunk));
    codec = Codec.of(chunk.getCodec());
  }

  static ByteRange rangeOf(ColumnMetaData chunk) {
    // Some writers record a dictionary offset of 0 when there is no dictionary.
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    return new ByteRange(
        dictionary > 0 && dictionary < data ? dictionary : data, chunk.getTotal_compressed_size());
  }

  PageHeader nextHeader() throws IOException {
    PageHeader header = new PageHeader();
    // Thrift allocates whatever a field declares, and recurses into unknown fields without bound.
    long limit = Math.min(input.remaining(), MAX_PAGE_BYTES);
    try {
      header.read(new TCompactProtocol(new TIOStreamTransport(input), limit, limit));
    } catch (TException | StackOverflowError e) {
      input.rethrowStorageFailure();
      throw FormatException.corrupt("a page header is damaged", e);
    }
    if ((header.getCompressed_page_size() | header.getUncompressed_page_size()) < 0) {
      throw FormatException.corrupt("a page has a negative size");
    }
    if (Math.max(header.getCompressed_page_size(), header.getUncompressed_page_size())
        > MAX_PAGE_BYTES) {
      throw FormatException.unsupported(
          "it declares a page of over " + (MAX_PAGE_BYTES >> 20) + " MB");
    }
    return header;
  }

  void skip(PageHeader header) throws IOException {
    input.discard(header.getCompressed_page_size());
  }

  /** The page as it is stored. It is valid until the next header is read. */
  Cursor stored(PageHeader header) throws IOException {
    Cursor page = input.take(header.getCompressed_page_size());
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(page.data(), page.position(), page.remaining());
      if ((int) crc.getValue() != header.getCrc()) {
        throw FormatException.corrupt("a page does not match its checksum");
      }
    }
    return page;
  }

  /** Decompresses into a buffer that is used again for the next page. */
  Cursor decompress(Cursor stored, int length) throws FormatException {
    if (codec == Codec.NONE || length == 0) {
      return stored.slice(length);
    }
    decompressed = codec.decompress(stored, length, decompressed);
    return new Cursor(decompressed, 0, length);
  }

  /** The whole page, decompressed into a buffer of its own. */
  Cursor readToKeep(PageHeader header) throws IOException {
    int length = header.getUncompressed_page_size();
    return new Cursor(codec.decompress(stored(header), length, new byte[0]), 0, length);
  }
}
