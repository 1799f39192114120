package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arrays, as a run of consecutive elements for each row. */
public final class ListColumn implements Column {
  private final Column elements;
  private final int[] starts;
  private final int[] lengths;
  private final int size;
  private final boolean @Nullable [] nulls;

  public ListColumn(
      Column elements, int[] starts, int[] lengths, int size, boolean @Nullable [] nulls) {
    this.elements = elements;
    this.starts = starts;
    this.lengths = lengths;
    this.size = size;
    this.nulls = nulls;
  }

  @Override
  public HiveType type() {
    return HiveType.array(elements.type());
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable List<@Nullable Object> get(int row) {
    if (isNull(row)) {
      return null;
    }
    List<@Nullable Object> list = new ArrayList<>(lengths[row]);
    for (int i = 0; i < lengths[row]; i++) {
      list.add(elements.get(starts[row] + i));
    }
    return list;
  }

  @Override
  public ListColumn select(int[] rows, int count) {
    return new ListColumn(
        elements,
        Gather.select(starts, rows, count),
        Gather.select(lengths, rows, count),
        count,
        Gather.select(nulls, rows, count));
  }

  /** The elements of all rows. It may hold others too. */
  public Column elements() {
    return elements;
  }

  /** Where a row's elements start in {@link #elements}. */
  public int start(int row) {
    return starts[row];
  }

  public int length(int row) {
    return lengths[row];
  }

  /** The same rows, with each element replaced. */
  public ListColumn withElements(Column replaced) {
    return new ListColumn(replaced, starts, lengths, size, nulls);
  }
}
