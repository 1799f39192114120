package dev.propolis.internal.support;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Byte arrays inside a stored state. */
public final class Blobs {
  private Blobs() {}

  public static void write(DataOutput out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  public static byte[] read(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
