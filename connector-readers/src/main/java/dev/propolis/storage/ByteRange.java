package dev.propolis.storage;

/** Part of a file. */
public record ByteRange(long start, long length) {
  public long end() {
    return start + length;
  }
}
