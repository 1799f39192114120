package dev.propolis.format.orc;

import dev.propolis.format.FormatException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.hive.common.io.DiskRangeList;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.DataReader;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.DataReaderProperties;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.RecordReaderUtils;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.ReaderEncryption;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.BatchReader;
import org.apache.orc.impl.reader.tree.TypeReader.ReadPhase;
import org.jspecify.annotations.Nullable;

/**
 * Runs orc-core's column readers over one stripe. Its own record reader would do the same, but
 * gives no way to guard the streams, and its integer decoder spins on a stream that ends early.
 */
final class StripeDecoder implements Closeable {
  private static final int MAX_READ_BYTES = Integer.MAX_VALUE - 1024;

  // The header of a compressed block has 23 bits for its size.
  private static final int MAX_BLOCK_BYTES = 1 << 23;

  private final DataReader data;
  private final BatchReader columns;
  private long remaining;

  StripeDecoder(OneFileSystem files, Reader file, StripeInformation stripe, boolean[] included)
      throws IOException {
    if ((stripe.getIndexLength() | stripe.getDataLength() | stripe.getFooterLength()) < 0
        || stripe.getFooterLength() > stripe.getLength()) {
      throw FormatException.corrupt("the parts of a stripe lie outside it");
    }
    if (file.getCompressionSize() > MAX_BLOCK_BYTES) {
      throw FormatException.corrupt("its compression blocks are larger than ORC allows");
    }
    TypeDescription schema = file.getSchema();
    ReaderEncryption none = new ReaderEncryption();
    boolean proleptic = file.writerUsedProlepticGregorian();
    remaining = stripe.getNumberOfRows();
    // The file's own calendar is asked for, since orc-core's conversion depends on the locale.
    columns =
        TreeReaderFactory.createRootReader(
            schema,
            new TreeReaderFactory.ReaderContext()
                .setSchemaEvolution(
                    new SchemaEvolution(schema, null, file.options().include(included)))
                .fileFormat(file.getFileVersion())
                .useUTCTimestamp(true)
                .setProlepticGregorian(proleptic, proleptic)
                .setEncryption(none));
    data =
        RecordReaderUtils.createDefaultDataReader(
            DataReaderProperties.builder()
                .withCompression(
                    InStream.options()
                        .withCodec(OrcCodecPool.getCodec(file.getCompressionKind()))
                        .withBufferSize(file.getCompressionSize()))
                .withFileSystem(files)
                .withPath(OneFileSystem.PATH)
                .withMaxDiskRangeChunkLimit(MAX_READ_BYTES)
                .build());
    StripePlanner planner =
        new StripePlanner(schema, none, data, file.getWriterVersion(), false, MAX_READ_BYTES) {
          @Override
          public @Nullable InStream getStream(StreamName name) throws IOException {
            InStream stream = super.getStream(name);
            return stream == null ? null : new EndingStream(name, stream);
          }
        };
    try {
      planner.parseStripe(stripe, included);
      planner.readData(null, null, false, ReadPhase.ALL);
      new DeclaredLengths(planner, included).check(schema, false);
      columns.startStripe(planner, ReadPhase.ALL);
    } catch (IOException | RuntimeException e) {
      data.close();
      throw e;
    }
  }

  /** Fills the batch, unless the stripe has no more rows. */
  boolean nextBatch(VectorizedRowBatch batch) throws IOException {
    int size = (int) Math.min(remaining, batch.getMaxSize());
    if (size == 0) {
      return false;
    }
    columns.setVectorColumnCount(batch.getDataColumnCount());
    columns.nextBatch(batch, size, ReadPhase.ALL);
    batch.size = size;
    remaining -= size;
    return true;
  }

  @Override
  public void close() throws IOException {
    data.close();
  }

  /** Reports its end once, and fails a reader that asks for more after that. */
  private static final class EndingStream extends InStream {
    private final InStream stream;
    private boolean ended;

    EndingStream(StreamName name, InStream stream) {
      super(name, 0, 0);
      this.stream = stream;
    }

    @Override
    public int read() throws IOException {
      return checked(stream.read());
    }

    @Override
    public int read(byte[] into, int from, int count) throws IOException {
      return count == 0 ? 0 : checked(stream.read(into, from, count));
    }

    private int checked(int result) throws EOFException {
      if (result < 0) {
        if (ended) {
          throw new EOFException("a stream ends before its values do");
        }
        ended = true;
      }
      return result;
    }

    @Override
    public int available() throws IOException {
      return stream.available();
    }

    @Override
    public void close() {
      stream.close();
    }

    @Override
    public void seek(PositionProvider index) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void changeIv(Consumer<byte[]> modifier) {
      throw new UnsupportedOperationException();
    }

    @Override
    protected void setCurrent(DiskRangeList range, boolean isJump) {
      throw new UnsupportedOperationException();
    }
  }
}
