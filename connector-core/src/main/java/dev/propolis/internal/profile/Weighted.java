package dev.propolis.internal.profile;

import dev.propolis.batch.Batch;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.batch.FlatColumn;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Up to a batch of values, each standing for one or more rows. The total fits in an int. */
final class Weighted {
  private static final int[] ONES = IntStream.generate(() -> 1).limit(Batch.MAX_ROWS).toArray();

  private final FlatColumn values;
  private final int[] weights;
  private final long total;

  Weighted(FlatColumn values, int[] weights, long total) {
    this.values = values;
    this.weights = weights;
    this.total = total;
  }

  static Weighted eachOnce(FlatColumn values) {
    return new Weighted(values, ONES, values.size());
  }

  static Weighted repeated(ConstantColumn constant) {
    return new Weighted(constant.constant(), new int[] {constant.size()}, constant.size());
  }

  FlatColumn values() {
    return values;
  }

  int[] weights() {
    return weights;
  }

  int size() {
    return values.size();
  }

  /** The number of rows. */
  long total() {
    return total;
  }

  Weighted withoutNulls() {
    return values.mayHaveNulls() ? keep(row -> !values.isNull(row)) : this;
  }

  Weighted keep(IntPredicate test) {
    int[] rows = new int[size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += test.test(row) ? 1 : 0;
    }
    if (count == size()) {
      return this;
    }
    FlatColumn kept = values.select(rows, count);
    if (total == size()) {
      return eachOnce(kept);
    }
    long keptTotal = 0;
    for (int i = 0; i < count; i++) {
      rows[i] = weights[rows[i]];
      keptTotal += rows[i];
    }
    return new Weighted(kept, rows, keptTotal);
  }
}
