package dev.propolis.batch;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Makes whole columns of any type. */
public final class Columns {
  private Columns() {}

  /** A column of nothing but NULL. For a type that has no values here, its type is boolean. */
  public static Column nulls(HiveType type, int size) {
    if (!type.isNested()) {
      return ConstantColumn.of(type.isScalar() ? type : HiveType.BOOLEAN, null, size);
    }
    boolean[] all = new boolean[size];
    Arrays.fill(all, true);
    IntFunction<ListColumn> list =
        child ->
            new ListColumn(
                nulls(type.children().get(child).type(), 0),
                new int[size],
                new int[size],
                size,
                all);
    return switch (type.kind()) {
      case ARRAY -> list.apply(0);
      case MAP -> new MapColumn(list.apply(0), list.apply(1));
      default ->
          new StructColumn(
              type,
              type.children().stream().map(member -> nulls(member.type(), size)).toList(),
              size,
              all);
    };
  }

  /** The rows of one or more parts, in arrays of their own. A dictionary that all share is kept. */
  public static ScalarColumn concat(List<ScalarColumn> parts) {
    int size = parts.stream().mapToInt(Column::size).sum();
    if (parts.get(0) instanceof DictionaryColumn first
        && parts.stream()
            .allMatch(
                part ->
                    part instanceof DictionaryColumn ids
                        && ids.dictionary() == first.dictionary())) {
      return new DictionaryColumn(
          first.dictionary(),
          joined(parts, new int[size], part -> ((DictionaryColumn) part).ids()),
          size);
    }
    List<FlatColumn> flat = parts.stream().map(ScalarColumn::flatten).toList();
    HiveType type = flat.get(0).type();
    boolean[] nulls =
        joined(
            flat,
            new boolean[size],
            part -> requireNonNullElse(part.nulls(), new boolean[part.size()]));
    return switch (FlatColumn.Shape.of(type)) {
      case LONG ->
          new LongColumn(
              type,
              joined(flat, new long[size], part -> ((LongColumn) part).values()),
              size,
              nulls);
      case DOUBLE ->
          new DoubleColumn(
              type,
              joined(flat, new double[size], part -> ((DoubleColumn) part).values()),
              size,
              nulls);
      case WIDE ->
          new WideColumn(
              type,
              joined(flat, new long[size], part -> ((WideColumn) part).highs()),
              joined(flat, new long[size], part -> ((WideColumn) part).lows()),
              size,
              nulls);
      case BYTES -> concatBytes(flat, size, nulls);
    };
  }

  private static <C extends Column, A> A joined(List<C> parts, A into, Function<C, A> array) {
    int at = 0;
    for (C part : parts) {
      System.arraycopy(array.apply(part), 0, into, at, part.size());
      at += part.size();
    }
    return into;
  }

  private static BytesColumn concatBytes(List<FlatColumn> parts, int size, boolean[] nulls) {
    int[] lengths = joined(parts, new int[size], part -> ((BytesColumn) part).lengths());
    int[] starts = new int[size];
    int total = 0;
    for (int row = 0; row < size; row++) {
      lengths[row] = nulls[row] ? 0 : lengths[row];
      starts[row] = total;
      total = Math.addExact(total, lengths[row]);
    }
    byte[] data = new byte[total];
    int row = 0;
    for (FlatColumn part : parts) {
      BytesColumn bytes = (BytesColumn) part;
      for (int i = 0; i < part.size(); i++, row++) {
        System.arraycopy(bytes.data(), bytes.starts()[i], data, starts[row], lengths[row]);
      }
    }
    return new BytesColumn(parts.get(0).type(), data, starts, lengths, size, nulls);
  }
}
