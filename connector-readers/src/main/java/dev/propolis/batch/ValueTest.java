package dev.propolis.batch;

/** A yes-or-no question about one value. It keeps no state, because threads share it. */
@FunctionalInterface
public interface ValueTest {
  /** Answers for one row that is not NULL. */
  boolean accepts(FlatColumn values, int row);

  /** The {@link Truth} for NULL. */
  default byte onNull() {
    return Truth.UNKNOWN;
  }

  /**
   * Writes the {@link Truth} for each row. What it writes for NULL is replaced afterwards, so an
   * override may run one tight loop over the whole array.
   */
  default void testAll(FlatColumn values, byte[] truths) {
    for (int row = 0; row < truths.length; row++) {
      truths[row] = Truth.of(!values.isNull(row) && accepts(values, row));
    }
  }
}
