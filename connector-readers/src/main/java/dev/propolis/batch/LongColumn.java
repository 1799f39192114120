package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Integers, booleans (0 or 1), dates (days since 1970) and decimals of up to 18 digits (unscaled).
 */
public final class LongColumn extends FlatColumn {
  private final long[] values;

  public LongColumn(HiveType type, long[] values, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
  }

  static LongColumn encode(HiveType type, List<Object> values) {
    long[] encoded = values.stream().mapToLong(value -> encode(type, value)).toArray();
    return new LongColumn(type, encoded, encoded.length, null);
  }

  private static long encode(HiveType type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case DATE -> ((LocalDate) value).toEpochDay();
      case DECIMAL -> ((BigDecimal) value).movePointRight(type.scale()).longValueExact();
      default -> ((Number) value).longValue();
    };
  }

  public long[] values() {
    return values;
  }

  @Override
  public Object value(int row) {
    long value = values[row];
    return switch (type().kind()) {
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case TINYINT -> Byte.valueOf((byte) value);
      case SMALLINT -> Short.valueOf((short) value);
      case INT -> Integer.valueOf((int) value);
      case DATE -> LocalDate.ofEpochDay(value);
      case DECIMAL -> BigDecimal.valueOf(value, type().scale());
      default -> Long.valueOf(value);
    };
  }

  @Override
  public int compare(int row, FlatColumn other, int otherRow) {
    return Long.compare(values[row], ((LongColumn) other).values[otherRow]);
  }

  @Override
  FlatColumn gather(int[] rows, int count, boolean @Nullable [] mask) {
    return new LongColumn(type(), Gather.select(values, rows, count), count, mask);
  }
}
