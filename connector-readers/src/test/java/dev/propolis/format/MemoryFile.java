package dev.propolis.format;

import dev.propolis.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;

/** A file in memory that records what is read from it, and can be made to fail. */
public final class MemoryFile implements InputFile {
  private final byte[] bytes;
  private final BitSet touched = new BitSet();
  private int reads;
  private int failingRead = -1;
  private IOException failure;

  public MemoryFile(byte[] bytes) {
    this.bytes = bytes;
  }

  public static MemoryFile of(Path path) throws IOException {
    return new MemoryFile(Files.readAllBytes(path));
  }

  /** Makes every read from this one on, counted from 0, fail. */
  public void failFrom(int read, IOException with) {
    failingRead = read;
    failure = with;
  }

  public int reads() {
    return reads;
  }

  public boolean wasRead(long from, long to) {
    return !touched.get((int) from, (int) to).isEmpty();
  }

  @Override
  public long length() {
    return bytes.length;
  }

  @Override
  public void read(long position, byte[] into, int offset, int length) throws IOException {
    if (failure != null && reads >= failingRead) {
      throw failure;
    }
    reads++;
    if (position + length > bytes.length) {
      throw new EOFException();
    }
    System.arraycopy(bytes, (int) position, into, offset, length);
    touched.set((int) position, (int) position + length);
  }

  @Override
  public void close() {}
}
