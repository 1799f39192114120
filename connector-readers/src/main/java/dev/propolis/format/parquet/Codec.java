package dev.propolis.format.parquet;

import com.github.luben.zstd.Zstd;
import dev.propolis.format.FormatException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** The page codecs, each with a bound on how far it can expand its input. */
enum Codec {
  NONE(1),
  SNAPPY(32),
  GZIP(1_100),
  ZSTD(50_000),
  HADOOP_LZ4(256),
  RAW_LZ4(256),
  HADOOP_LZO(256);

  private final long maxExpansion;

  Codec(long maxExpansion) {
    this.maxExpansion = maxExpansion;
  }

  static Codec of(CompressionCodec codec) throws FormatException {
    return switch (codec) {
      case UNCOMPRESSED -> NONE;
      case SNAPPY -> SNAPPY;
      case GZIP -> GZIP;
      case ZSTD -> ZSTD;
      case LZ4 -> HADOOP_LZ4;
      case LZ4_RAW -> RAW_LZ4;
      case LZO -> HADOOP_LZO;
      case BROTLI -> throw FormatException.unsupported("it is compressed with Brotli");
    };
  }

  /** Decompresses exactly {@code length} bytes, into the buffer if they fit, and returns where. */
  byte[] decompress(Cursor stored, int length, byte[] buffer) throws FormatException {
    if (length < 0 || length > stored.remaining() * maxExpansion) {
      throw FormatException.corrupt("a page claims more bytes than it can hold");
    }
    byte[] out = Cursor.ensureCapacity(buffer, length);
    long produced;
    try {
      produced = length == 0 ? 0 : inflate(stored, out, length);
    } catch (IOException | RuntimeException e) {
      throw FormatException.corrupt("a page cannot be decompressed", e);
    }
    if (produced != length) {
      throw FormatException.corrupt("a page does not have the size that its header gives");
    }
    return out;
  }

  private long inflate(Cursor stored, byte[] out, int length) throws IOException {
    byte[] in = stored.data();
    int start = stored.position();
    int size = stored.remaining();
    return switch (this) {
      case NONE -> {
        System.arraycopy(in, start, out, 0, length);
        yield size;
      }
      case SNAPPY -> SnappyBlock.decompress(new Cursor(in, start, size), out);
      case GZIP -> {
        try (InputStream gzip =
            new GZIPInputStream(new ByteArrayInputStream(in, start, size), size)) {
          // Reading past the end is what makes the stream verify its checksum.
          yield gzip.readNBytes(out, 0, length + 1);
        }
      }
      case ZSTD -> Zstd.decompressByteArray(out, 0, length, in, start, size);
      case RAW_LZ4 -> new Lz4Decompressor().decompress(in, start, size, out, 0, length);
      case HADOOP_LZ4 -> {
        try {
          yield hadoopBlocks(new Lz4Decompressor(), new Cursor(in, start, size), out, length);
        } catch (FormatException | MalformedInputException notFramed) {
          // Early versions of Arrow wrote bare blocks under this name.
          yield RAW_LZ4.inflate(stored, out, length);
        }
      }
      case HADOOP_LZO -> hadoopBlocks(new LzoDecompressor(), stored, out, length);
    };
  }

  /** Hadoop writes blocks: a raw size, then compressed parts that each start with their size. */
  private static int hadoopBlocks(Decompressor decompressor, Cursor stored, byte[] out, int length)
      throws FormatException {
    int produced = 0;
    while (produced < length) {
      long blockEnd = (long) produced + Integer.reverseBytes(stored.readInt());
      while (produced < blockEnd) {
        int size = Integer.reverseBytes(stored.readInt());
        produced +=
            decompressor.decompress(
                stored.data(), stored.take(size), size, out, produced, length - produced);
      }
    }
    return produced;
  }
}
