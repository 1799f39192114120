package dev.propolis.internal.profile;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.WideColumn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The 64-bit hashes that tell a profile's values apart. Stored states depend on them. */
final class Hashes {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private static final int WAYS = 3;

  private Hashes() {}

  /** Writes a hash for each value. Values of up to 64 bits never share one. */
  static void of(FlatColumn values, long[] hashes) {
    int size = values.size();
    if (values instanceof LongColumn column) {
      long[] longs = column.values();
      for (int row = 0; row < size; row++) {
        hashes[row] = mix(longs[row]);
      }
    } else if (values instanceof DoubleColumn column) {
      double[] doubles = column.values();
      for (int row = 0; row < size; row++) {
        hashes[row] = mix(DoubleColumn.orderKey(doubles[row]));
      }
    } else if (values instanceof WideColumn column) {
      for (int row = 0; row < size; row++) {
        hashes[row] = mix(mix(column.highs()[row]) + column.lows()[row]);
      }
    } else {
      BytesColumn column = (BytesColumn) values;
      for (int row = 0; row < size; row++) {
        hashes[row] =
            HASHER.hashBytesToLong(column.data(), column.starts()[row], column.lengths()[row]);
      }
    }
  }

  /** SplitMix64's step, which is one-to-one. */
  static long mix(long value) {
    long bits = value + 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }

  /** Writes in which way the key gives the hash, or else the hash itself. */
  static void write(long hash, Key key, DataOutput out) throws IOException {
    int way = 0;
    while (way < WAYS && of(key, way) != hash) {
      way++;
    }
    out.writeByte(way);
    if (way == WAYS) {
      out.writeLong(hash);
    }
  }

  static long read(Key key, DataInput in) throws IOException {
    int way = in.readUnsignedByte();
    return way == WAYS ? in.readLong() : of(key, way);
  }

  private static long of(Key key, int way) {
    return way == 0
        ? mix(key.high())
        : way == 1 ? mix(mix(key.high()) + key.low()) : HASHER.hashBytesToLong(key.bytes());
  }
}
