package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Doubles and floats. As in Hive, the two zeros are equal, and NaN is above all else. */
public final class DoubleColumn extends FlatColumn {
  private final double[] values;

  public DoubleColumn(HiveType type, double[] values, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.values = values;
  }

  static DoubleColumn encode(HiveType type, List<Object> values) {
    double[] encoded =
        values.stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray();
    return new DoubleColumn(type, encoded, encoded.length, null);
  }

  /** A long that is equal for equal values, and sorts as they do. */
  public static long orderKey(double value) {
    return flipNegative(Double.doubleToLongBits(value + 0.0));
  }

  public static double fromOrderKey(long key) {
    return Double.longBitsToDouble(flipNegative(key));
  }

  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }

  public double[] values() {
    return values;
  }

  @Override
  public Object value(int row) {
    if (type().kind() == HiveType.Kind.FLOAT) {
      return (float) values[row];
    }
    return values[row];
  }

  @Override
  public int compare(int row, FlatColumn other, int otherRow) {
    return Long.compare(orderKey(values[row]), orderKey(((DoubleColumn) other).values[otherRow]));
  }

  @Override
  FlatColumn gather(int[] rows, int count, boolean @Nullable [] mask) {
    double[] selected = new double[count];
    for (int i = 0; i < count; i++) {
      selected[i] = values[rows[i]];
    }
    return new DoubleColumn(type(), selected, count, mask);
  }
}
