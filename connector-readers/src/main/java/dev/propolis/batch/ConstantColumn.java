package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A column with the same value in every row, such as a partition key.
 *
 * @param constant a column of one row that holds the value
 * @param size the number of rows
 */
public record ConstantColumn(FlatColumn constant, int size) implements ScalarColumn {
  /** A constant from a Java value, as {@link FlatColumn#of} takes them. */
  public static ConstantColumn of(HiveType type, @Nullable Object value, int size) {
    return new ConstantColumn(FlatColumn.of(type, Collections.singletonList(value)), size);
  }

  public ConstantColumn withSize(int newSize) {
    return new ConstantColumn(constant, newSize);
  }

  @Override
  public HiveType type() {
    return constant.type();
  }

  @Override
  public boolean isNull(int row) {
    return constant.isNull(0);
  }

  @Override
  public @Nullable Object get(int row) {
    return constant.get(0);
  }

  @Override
  public ScalarColumn select(int[] rows, int count) {
    return withSize(count);
  }

  @Override
  public FlatColumn flatten() {
    return constant.select(new int[size], size);
  }

  @Override
  public ScalarColumn map(UnaryOperator<FlatColumn> function) {
    return new ConstantColumn(function.apply(constant), size);
  }

  @Override
  public byte[] test(ValueTest test) {
    byte[] truths = new byte[size];
    Arrays.fill(truths, constant.test(test)[0]);
    return truths;
  }
}
