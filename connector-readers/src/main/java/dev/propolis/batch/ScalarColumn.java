package dev.propolis.batch;

import java.util.function.UnaryOperator;

/**
 * A column of plain values. Work done through {@link #map} and {@link #test} is done once for each
 * dictionary entry or constant, however many rows refer to it.
 */
public sealed interface ScalarColumn extends Column
    permits FlatColumn, DictionaryColumn, ConstantColumn {
  @Override
  ScalarColumn select(int[] rows, int count);

  /** The same rows, each with a value of its own. */
  FlatColumn flatten();

  /** Applies a function that maps each value by itself and keeps the size. */
  ScalarColumn map(UnaryOperator<FlatColumn> function);

  /** A new array with the {@link Truth} of the test for each row. */
  byte[] test(ValueTest test);
}
