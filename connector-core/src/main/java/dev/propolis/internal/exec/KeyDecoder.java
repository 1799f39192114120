package dev.propolis.internal.exec;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.WideColumn;
import dev.propolis.type.HiveType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of a key, one after another, as {@link KeyEncoder} wrote them. */
public final class KeyDecoder {
  private final byte[] bytes;
  private int at;

  public KeyDecoder(byte[] bytes, int from) {
    this.bytes = bytes;
    this.at = from;
  }

  /** Where values of these types end. */
  public static int endOf(List<HiveType> types, byte[] bytes, int from) {
    KeyDecoder decoder = new KeyDecoder(bytes, from);
    types.forEach(decoder::next);
    return decoder.at;
  }

  /** The next long of a value that is not NULL. */
  public long nextLong() {
    int size = bytes[at++];
    long value = 0;
    for (int i = 0; i < size; i++) {
      value |= (bytes[at++] & 0xFFL) << (i * Byte.SIZE);
    }
    return value;
  }

  /** The next value, as {@link Column#get} gives it. Of a nested one, only a key to compare. */
  public @Nullable Object next(HiveType type) {
    if (bytes[at] < 0) {
      at++;
      return null;
    }
    int start = at;
    long first = nextLong();
    if (type.isNested()) {
      for (long left = type.kind() == HiveType.Kind.STRUCT ? 1 : first; left > 0; left--) {
        type.children().forEach(child -> next(child.type()));
      }
      return new EncodedKey(bytes, start, at);
    }
    return switch (FlatColumn.Shape.of(type)) {
      case LONG, DOUBLE -> fixedValue(type, first, 0);
      case WIDE -> fixedValue(type, first, nextLong());
      case BYTES -> {
        at += (int) first;
        yield new BytesColumn(
                type, bytes, new int[] {at - (int) first}, new int[] {(int) first}, 1, null)
            .value(0);
      }
    };
  }

  /** The value whose key is one long or, if it is wide, two. */
  static Object fixedValue(HiveType type, long high, long low) {
    return FlatColumn.Shape.of(type) == FlatColumn.Shape.WIDE
        ? new WideColumn(type, new long[] {high}, new long[] {low}, 1, null).value(0)
        : type.isFloatingPoint()
            ? new DoubleColumn(type, new double[] {DoubleColumn.fromOrderKey(high)}, 1, null)
                .value(0)
            : new LongColumn(type, new long[] {high}, 1, null).value(0);
  }
}
