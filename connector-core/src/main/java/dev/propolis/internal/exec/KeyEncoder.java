package dev.propolis.internal.exec;

import dev.propolis.batch.Batch;
import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.Condition;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.WideColumn;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.type.Field;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Writes a row's key as bytes that are equal exactly when the keys are. */
public final class KeyEncoder {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_FIXED_BYTES = 2 * (1 + Long.BYTES);
  private static final byte NULL = -1;

  private byte[] bytes = new byte[64];
  private int length;

  /** The condition that a row has one of these keys. */
  public static Condition isOneOf(List<Field> key, Set<ByteBuffer> keys) {
    return Conditions.of(
        Set.copyOf(key),
        batch -> {
          FlatColumn[] columns = columnsOf(key, batch);
          KeyEncoder encoder = new KeyEncoder();
          byte[] truths = new byte[batch.size()];
          for (int row = 0; row < truths.length; row++) {
            int length = encoder.encode(columns, row);
            truths[row] = Truth.of(keys.contains(ByteBuffer.wrap(encoder.bytes, 0, length)));
          }
          return truths;
        });
  }

  static FlatColumn[] columnsOf(List<Field> key, Batch batch) {
    return key.stream().map(field -> batch.scalar(field).flatten()).toArray(FlatColumn[]::new);
  }

  byte[] bytes() {
    return bytes;
  }

  /** Returns how many of {@link #bytes} the key takes. */
  int encode(FlatColumn[] columns, int row) {
    length = 0;
    for (FlatColumn column : columns) {
      reserve(MAX_FIXED_BYTES);
      if (column.isNull(row)) {
        bytes[length++] = NULL;
      } else if (column instanceof LongColumn longs) {
        putLong(longs.values()[row]);
      } else if (column instanceof DoubleColumn doubles) {
        putLong(DoubleColumn.orderKey(doubles.values()[row]));
      } else if (column instanceof WideColumn wide) {
        putLong(wide.highs()[row]);
        putLong(wide.lows()[row]);
      } else {
        putBytes((BytesColumn) column, row);
      }
    }
    return length;
  }

  /** The number of bytes, then those bytes, without the leading zeros. */
  private void putLong(long value) {
    int size = Long.BYTES - Long.numberOfLeadingZeros(value) / Byte.SIZE;
    bytes[length] = (byte) size;
    LONGS.set(bytes, length + 1, value);
    length += 1 + size;
  }

  private void putBytes(BytesColumn column, int row) {
    int size = column.lengths()[row];
    putLong(size);
    reserve(size);
    System.arraycopy(column.data(), column.starts()[row], bytes, length, size);
    length += size;
  }

  private void reserve(int more) {
    if (bytes.length - length < more) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + more));
    }
  }
}
