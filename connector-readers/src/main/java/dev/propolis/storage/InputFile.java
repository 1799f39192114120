package dev.propolis.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An open file. One that storage opened may be read by several threads at once. */
public interface InputFile extends Closeable {
  long length();

  /** Says which ranges will be read next, each from its start to its end. */
  default void expect(List<ByteRange> ranges) {}

  /**
   * Reads exactly {@code length} bytes.
   *
   * @throws EOFException if the file ends first
   */
  void read(long position, byte[] into, int offset, int length) throws IOException;

  /** Does what {@link InputFile#read} does. */
  interface Reading {
    void read(long position, byte[] into, int offset, int length) throws IOException;
  }

  /** A file that makes no use of what is {@linkplain #expect expected}. */
  static InputFile of(long length, Reading reading, Closeable closing) {
    return new InputFile() {
      @Override
      public long length() {
        return length;
      }

      @Override
      public void read(long position, byte[] into, int offset, int count) throws IOException {
        reading.read(position, into, offset, count);
      }

      @Override
      public void close() throws IOException {
        closing.close();
      }
    };
  }
}
