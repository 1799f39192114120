package dev.propolis.batch;

import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Some rows of a table, with a column for each field that was asked for. */
public final class Batch {
  /** The most rows in a batch. */
  public static final int MAX_ROWS = 4096;

  private final Map<String, Integer> indexByName;
  private final Column[] columns;
  private final long firstPosition;
  private final int size;

  // Set once rows have been filtered out. A column is narrowed only when somebody asks for it.
  private final int @Nullable [] kept;
  private final @Nullable Column[] narrowed;

  private Batch(
      Map<String, Integer> indexByName,
      Column[] columns,
      long firstPosition,
      int size,
      int @Nullable [] kept) {
    this.indexByName = indexByName;
    this.columns = columns;
    this.firstPosition = firstPosition;
    this.size = size;
    this.kept = kept;
    this.narrowed = new Column[kept == null ? 0 : columns.length];
  }

  /** The fields that a run of batches has in common. */
  public static final class Layout {
    private final Map<String, Integer> indexByName = new HashMap<>();

    public Layout(List<Field> fields) {
      for (int i = 0; i < fields.size(); i++) {
        indexByName.put(fields.get(i).name(), i);
      }
    }

    /** A batch of consecutive rows, with the columns in the order of the fields. */
    public Batch batch(long firstPosition, int size, Column... columns) {
      return new Batch(indexByName, columns, firstPosition, size, null);
    }
  }

  public int size() {
    return size;
  }

  /** Where the row stands in its table: a number that is unique there and rises in table order. */
  public long position(int row) {
    return firstPosition + (kept == null ? row : kept[row]);
  }

  public Column column(Field field) {
    int index = indexOf(field);
    if (kept == null) {
      return columns[index];
    }
    Column column = narrowed[index];
    if (column == null) {
      column = columns[index].select(kept, size);
      narrowed[index] = column;
    }
    return column;
  }

  /** The column of a field whose type {@linkplain HiveType#isScalar is scalar}. */
  public ScalarColumn scalar(Field field) {
    return (ScalarColumn) column(field);
  }

  /** The rows for which the condition is true. */
  public Batch where(Condition condition) {
    return where(condition.evaluate(this), Truth.TRUE);
  }

  /** The rows that have this truth. */
  public Batch where(byte[] truths, byte wanted) {
    int[] rows = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = kept == null ? row : kept[row];
      count += ((truths[row] ^ wanted) - 1) >>> 31;
    }
    return count == size ? this : new Batch(indexByName, columns, firstPosition, count, rows);
  }

  /** The rows named by the first {@code count} elements of {@code rows}, which rise. */
  public Batch select(int[] rows, int count) {
    return new Batch(
        indexByName,
        columns,
        firstPosition,
        count,
        kept == null ? rows : Gather.select(kept, rows, count));
  }

  /** The same rows, with the values of a scalar field passed through a function. */
  public Batch map(Field field, UnaryOperator<FlatColumn> function) {
    Column[] mapped = columns.clone();
    int index = indexOf(field);
    mapped[index] = ((ScalarColumn) columns[index]).map(function);
    return new Batch(indexByName, mapped, firstPosition, size, kept);
  }

  private int indexOf(Field field) {
    Integer index = indexByName.get(field.name());
    if (index == null) {
      throw new IllegalArgumentException("Field " + field.name() + " was not asked for");
    }
    return index;
  }
}
