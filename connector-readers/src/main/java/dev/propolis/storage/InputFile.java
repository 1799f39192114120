package dev.propolis.storage;

import java.io.Closeable;
import java.io.IOException;

/** An open file, used by one thread at a time. */
public interface InputFile extends Closeable {
  long length();

  /**
   * Reads exactly {@code length} bytes.
   *
   * @throws EOFException if the file ends first
   */
  void read(long position, byte[] into, int offset, int length) throws IOException;
}
