package dev.propolis.internal.exec;

import dev.propolis.internal.support.Blobs;
import java.io.DataInput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A copy of what a {@link KeyEncoder} wrote, which can be kept in a collection. */
public final class EncodedKey implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final EncodedKey EMPTY = new EncodedKey(new byte[0], 0, 0);

  private final byte[] bytes;

  public EncodedKey(byte[] source, int from, int to) {
    bytes = Arrays.copyOfRange(source, from, to);
  }

  public static EncodedKey readFrom(DataInput in) throws IOException {
    byte[] bytes = Blobs.read(in);
    return new EncodedKey(bytes, 0, bytes.length);
  }

  /** The array must not be changed. */
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EncodedKey that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return (int) KeyTable.hash(bytes, 0, bytes.length);
  }
}
