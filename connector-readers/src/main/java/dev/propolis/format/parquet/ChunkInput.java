package dev.propolis.format.parquet;

import dev.propolis.format.FormatException;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of one column chunk, through a window, because a whole chunk may not fit in memory. */
final class ChunkInput extends InputStream {
  private static final int READ_AHEAD_BYTES = 64 << 10;

  // parquet-mr before 1.2.9 left the dictionary page's header out of a chunk's size.
  private static final int UNCOUNTED_HEADER_BYTES = 100;

  private final InputFile file;
  private final long declaredEnd;
  private final long end;
  private long nextFilePosition;
  private byte[] window = new byte[0];
  private int position;
  private int limit;
  private @Nullable IOException storageFailure;

  ChunkInput(InputFile file, ByteRange chunk) throws FormatException {
    if (chunk.start() < 0 || chunk.length() < 0 || chunk.length() > file.length() - chunk.start()) {
      throw FormatException.corrupt("a column lies outside the file");
    }
    this.file = file;
    this.nextFilePosition = chunk.start();
    this.declaredEnd = chunk.end();
    this.end = Math.min(declaredEnd + UNCOUNTED_HEADER_BYTES, file.length());
  }

  /** The next bytes, which are valid until the next call on this object. */
  Cursor take(int length) throws IOException {
    int start = advance(length);
    Cursor taken = new Cursor(window, start, length);
    if (position == limit && nextFilePosition >= declaredEnd) {
      // Some writers make a whole chunk one page, which would otherwise be held twice.
      window = new byte[0];
      position = 0;
      limit = 0;
    }
    return taken;
  }

  void discard(int length) throws FormatException {
    requireAvailable(length);
    int buffered = Math.min(length, limit - position);
    position += buffered;
    nextFilePosition += length - buffered;
  }

  @Override
  public int read() throws IOException {
    int start = advance(1);
    return window[start] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int start = advance(length);
    System.arraycopy(window, start, into, offset, length);
    return length;
  }

  long remaining() {
    return limit - position + end - nextFilePosition;
  }

  /** Thrift wraps what this stream throws, and a failure of storage must not pass for damage. */
  void rethrowStorageFailure() throws IOException {
    if (storageFailure != null) {
      throw storageFailure;
    }
  }

  private int advance(int length) throws IOException {
    if (length < 0 || length > limit - position) {
      fill(length);
    }
    position += length;
    return position - length;
  }

  private void fill(int length) throws IOException {
    requireAvailable(length);
    int buffered = limit - position;
    int missing = length - buffered;
    int wanted =
        (int)
            Math.max(
                missing,
                Math.min(declaredEnd - nextFilePosition, (long) missing + READ_AHEAD_BYTES));
    byte[] next = Cursor.ensureCapacity(window, buffered + wanted);
    System.arraycopy(window, position, next, 0, buffered);
    window = next;
    position = 0;
    limit = buffered + wanted;
    try {
      file.read(nextFilePosition, window, buffered, wanted);
    } catch (IOException e) {
      storageFailure = e;
      throw e;
    }
    nextFilePosition += wanted;
  }

  private void requireAvailable(int length) throws FormatException {
    if (length < 0 || length - (limit - position) > end - nextFilePosition) {
      throw FormatException.corrupt("a column ends before its pages do");
    }
  }
}
