package dev.propolis.format;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.convert.Conversions;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How to get some of a table's fields out of one file, in the table's types. Threads may share it.
 */
public final class Projection {
  private final DataFile file;
  private final Batch.Layout layout;
  private final List<Integer> stored = new ArrayList<>();
  private final List<Source> sources = new ArrayList<>();

  private interface Source {
    Column column(ScalarColumn[] decoded, int size);
  }

  /**
   * What is wanted from the files of a table.
   *
   * @param fields the scalar fields to read
   * @param positions the place of each data column in the table, by name
   * @param constants the value of each partition key, by name
   * @param matching how to find a data column in a file
   */
  public record Request(
      List<Field> fields,
      Map<String, Integer> positions,
      Map<String, ConstantColumn> constants,
      ColumnMatching matching) {}

  public Projection(DataFile file, Request request, Consumer<String> warnings)
      throws FormatException {
    this.file = file;
    this.layout = new Batch.Layout(request.fields());
    ColumnMatching.FileNames names = new ColumnMatching.FileNames(file);
    for (Field field : request.fields()) {
      ConstantColumn constant = request.constants().get(field.name());
      if (constant != null) {
        sources.add(constant(constant));
        continue;
      }
      int position = requireNonNull(request.positions().get(field.name()));
      int index = request.matching().find(names, field.name(), position, warnings);
      sources.add(
          index == ColumnMatching.ABSENT
              ? constant(ConstantColumn.of(field.type(), null, 0))
              : stored(field, index));
    }
  }

  private static Source constant(ConstantColumn constant) {
    return (decoded, size) -> constant.withSize(size);
  }

  private Source stored(Field field, int index) throws FormatException {
    HiveType written = file.fields().get(index).type();
    if (!Conversions.isKnownEvolution(written, field.type())) {
      throw FormatException.mismatch(
          "column "
              + field.name()
              + " is "
              + written
              + " in the file and "
              + field.type()
              + " in the table, and that conversion is not supported. Correct the table's type, rewrite the file, or leave the column out");
    }
    int slot = stored.size();
    stored.add(index);
    if (written.equals(field.type())) {
      return (decoded, size) -> decoded[slot];
    }
    UnaryOperator<FlatColumn> conversion = Conversions.find(written, field.type()).orElseThrow();
    return (decoded, size) -> decoded[slot].map(conversion);
  }

  /** Ranges that hold all that is read of a section. */
  public List<ByteRange> ranges(DataFile.Section section) {
    return stored.isEmpty() ? List.of() : file.ranges(section, stored);
  }

  /**
   * Starts to read a section.
   *
   * @param filePosition the {@linkplain Batch#position position} of the file's first row
   */
  public BatchReader read(InputFile input, DataFile.Section section, long filePosition)
      throws IOException {
    return new BatchReader(file.read(input, section, stored), filePosition + section.firstRow());
  }

  /** The batches of one section. Closing leaves the file open. */
  public final class BatchReader implements Closeable {
    private final DataFile.SectionReader section;
    private final ScalarColumn[] decoded = new ScalarColumn[stored.size()];
    private long position;

    private BatchReader(DataFile.SectionReader section, long position) {
      this.section = section;
      this.position = position;
    }

    /** The next batch, which spoils the one before, or null at the end. */
    public @Nullable Batch next() throws IOException {
      int size = section.next(decoded);
      if (size == 0) {
        return null;
      }
      Column[] columns = new Column[sources.size()];
      Arrays.setAll(columns, i -> sources.get(i).column(decoded, size));
      position += size;
      return layout.batch(position - size, size, columns);
    }

    /** Makes the next batch start at a row that has not been read yet. */
    public void skipTo(long target) throws IOException {
      section.skip(target - position);
      position = target;
    }

    @Override
    public void close() throws IOException {
      section.close();
    }
  }
}
