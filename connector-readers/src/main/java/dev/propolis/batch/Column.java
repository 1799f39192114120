package dev.propolis.batch;

import dev.propolis.type.HiveType;
import org.jspecify.annotations.Nullable;

/** The values of one field for the rows of a batch. */
public sealed interface Column permits ScalarColumn, StructColumn, ListColumn, MapColumn {
  HiveType type();

  int size();

  boolean isNull(int row);

  /**
   * The value as a Java object, or null for NULL. This allocates: hot loops use the arrays.
   *
   * <p>Values are {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long},
   * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code
   * LocalDate}, {@code LocalDateTime}, {@code List} or {@code Map}.
   */
  @Nullable Object get(int row);

  /** The rows named by the first {@code count} elements of {@code rows}, in that order. */
  Column select(int[] rows, int count);
}
