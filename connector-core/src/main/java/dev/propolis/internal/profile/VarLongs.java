package dev.propolis.internal.profile;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Longs in seven bits a byte, so that small ones take one. */
final class VarLongs {
  private VarLongs() {}

  static void write(DataOutput out, long value) throws IOException {
    long rest = value;
    for (; (rest >>> 7) != 0; rest >>>= 7) {
      out.writeByte((int) rest | 0x80);
    }
    out.writeByte((int) rest);
  }

  static long read(DataInput in) throws IOException {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.readByte();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
