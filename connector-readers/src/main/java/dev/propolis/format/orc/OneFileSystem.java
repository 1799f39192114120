package dev.propolis.format.orc;

import dev.propolis.format.FormatException;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Shows one open file to orc-core, which reads only through a Hadoop file system. */
final class OneFileSystem extends FilterFileSystem {
  static final Path PATH = new Path("file.orc");

  private final InputFile file;
  private @Nullable IOException storageFailure;

  OneFileSystem(InputFile file) {
    this.file = file;
  }

  interface OrcCall<T> {
    T call() throws IOException;
  }

  /**
   * Calls orc-core, which reports damage and failures of storage alike, and in many ways. This
   * tells the two apart.
   */
  <T> T guard(OrcCall<T> call) throws IOException {
    try {
      return call.call();
    } catch (FormatException e) {
      throw e;
    } catch (StackOverflowError e) {
      // orc-core recurses into a schema without bound.
      throw FormatException.unsupported("its schema is nested too deeply");
    } catch (IOException | RuntimeException e) {
      throw storageFailure != null
          ? storageFailure
          : FormatException.corrupt("it is damaged, cut short, or not an ORC file", e);
    }
  }

  @Override
  public FSDataInputStream open(Path path) {
    return new FSDataInputStream(new Stream());
  }

  private final class Stream extends FSInputStream {
    private long position;

    @Override
    public int read(long at, byte[] into, int offset, int length) throws IOException {
      if (at < 0 || at >= file.length()) {
        return -1;
      }
      int count = (int) Math.min(length, file.length() - at);
      try {
        file.read(at, into, offset, count);
      } catch (IOException e) {
        storageFailure = e;
        throw e;
      }
      return count;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = read(position, into, offset, length);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate)
        throws IOException {
      file.expect(
          ranges.stream()
              .map(range -> new ByteRange(range.getOffset(), range.getLength()))
              .toList());
      super.readVectored(ranges, allocate);
    }

    @Override
    public void seek(long to) {
      position = to;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
      return false;
    }
  }
}
