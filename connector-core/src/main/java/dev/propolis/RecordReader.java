package dev.propolis;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.Condition;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.Splits;
import dev.propolis.internal.source.Table;
import dev.propolis.type.Field;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table, once, in table order: by partition, then by file. It holds one batch at a
 * time, and is for one thread. If a file cannot be read, it throws a {@link PropolisException}, and
 * does so again if asked for more.
 */
public final class RecordReader implements Iterator<Row>, AutoCloseable {
  private final Table table;
  private final Row.Header header;
  private final Condition keep;
  private final Splits splits;
  private final Column[] columns;
  private @Nullable Split current;
  private Split.@Nullable Reader split;
  private @Nullable PropolisException failure;
  private int batchSize;
  private int nextRow;

  RecordReader(Table table, List<Field> fields, Filter where) {
    this.table = table;
    this.header = new Row.Header(fields);
    this.keep = where.bind(table.schema(), table::warn);
    this.columns = new Column[fields.size()];
    this.splits =
        table.splits(
            where,
            Filter.NONE,
            Stream.concat(fields.stream(), keep.fields().stream()).distinct().toList());
  }

  /** The fields of each row. */
  public List<Field> fields() {
    return header.fields();
  }

  /** Oddities met so far, such as a partition without a directory. */
  public List<String> warnings() {
    return table.warnings();
  }

  @Override
  public boolean hasNext() {
    if (failure != null) {
      throw failure;
    }
    try {
      while (nextRow == batchSize) {
        Batch batch = nextBatch();
        if (batch == null) {
          return false;
        }
        Batch kept = batch.where(keep);
        Arrays.setAll(columns, i -> kept.column(fields().get(i)));
        batchSize = kept.size();
        nextRow = 0;
      }
      return true;
    } catch (PropolisException e) {
      failure = e;
      throw e;
    }
  }

  private @Nullable Batch nextBatch() {
    Batch batch = split == null ? null : split.next();
    while (batch == null) {
      closeSplit();
      if (current != null) {
        splits.finished(current);
      }
      if (!splits.hasNext()) {
        splits.finishedAll();
        return null;
      }
      current = splits.nextSmallest();
      split = current.open();
      batch = split.next();
    }
    return batch;
  }

  @Override
  public Row next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    @Nullable Object[] values = new Object[columns.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns[i].get(nextRow);
    }
    nextRow++;
    return new Row(header, values);
  }

  /** The remaining rows. Closing the stream closes this reader. */
  public Stream<Row> stream() {
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED | Spliterator.NONNULL),
            false)
        .onClose(this::close);
  }

  private void closeSplit() {
    if (split != null) {
      split.close();
      split = null;
    }
  }

  /** Closing twice is harmless. */
  @Override
  public void close() {
    failure = new PropolisException(ErrorCode.CANCELLED, "The reader is closed.");
    splits.close();
    closeSplit();
  }
}
