package dev.propolis.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows given to a builder. Iterables are not read until the rows are written. */
final class Rows {
  private final List<Iterable<Object[]>> sources = new ArrayList<>();

  void add(@Nullable Object @Nullable [] values) {
    // Java passes row(null) as a null array, where the caller means one NULL.
    sources.add(Collections.singletonList(values == null ? new Object[1] : values.clone()));
  }

  Rows addAll(Iterable<Object[]> rows) {
    sources.add(rows);
    return this;
  }

  void forEach(Consumer<Object[]> action) {
    sources.forEach(source -> source.forEach(action));
  }

  static void requireWidth(Object[] row, List<Column> columns) {
    if (row.length != columns.size()) {
      throw new IllegalArgumentException(
          "A row has "
              + row.length
              + " values, but needs "
              + columns.size()
              + ": "
              + columns.stream().map(Column::name).toList());
    }
  }
}
