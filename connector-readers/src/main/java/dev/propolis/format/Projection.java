package dev.propolis.format;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.Columns;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.batch.StructColumn;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How to get some of a table's fields out of one file, in the table's types. Threads may share it.
 */
public final class Projection {
  private final DataFile file;
  private final Batch.Layout layout;
  private final List<Integer> stored = new ArrayList<>();
  private final Map<String, Integer> inSameOrder = new HashMap<>();
  private final List<Source> sources = new ArrayList<>();

  private interface Source {
    Column column(Column[] decoded, int size);
  }

  /**
   * What is wanted from the files of a table.
   *
   * @param fields the fields to read, among which may be members of structs, with dotted names
   * @param positions the place of each data column in the table, by name
   * @param constants the value of each partition key, by name
   * @param matching how to find a data column in a file
   * @param dialect how to find a member, and what may be converted
   */
  public record Request(
      List<Field> fields,
      Map<String, Integer> positions,
      Map<String, ConstantColumn> constants,
      ColumnMatching matching,
      Dialect dialect) {}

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
      boolean isColumn = request.positions().containsKey(field.name());
      List<String> path = isColumn ? List.of(field.name()) : List.of(field.name().split("\\.", -1));
      int position = requireNonNull(request.positions().get(path.get(0)));
      int index = request.matching().find(names, path.get(0), position, warnings);
      sources.add(
          index == ColumnMatching.ABSENT
              ? absent(field)
              : stored(field, path, index, new Evolution(request.dialect(), warnings)));
    }
  }

  private static Source constant(ConstantColumn constant) {
    return (decoded, size) -> constant.withSize(size);
  }

  private static Source absent(Field field) {
    return field.type().isScalar()
        ? constant(ConstantColumn.of(field.type(), null, 0))
        : (decoded, size) -> Columns.nulls(field.type(), size);
  }

  private Source stored(Field field, List<String> path, int index, Evolution evolution)
      throws FormatException {
    HiveType written = file.fields().get(index).type();
    Function<Column, Column> descend = Function.identity();
    for (int depth = 1; depth < path.size(); depth++) {
      int member =
          evolution.findMember(String.join(".", path.subList(0, depth)), written, path.get(depth));
      if (member == Evolution.ABSENT) {
        return absent(field);
      }
      written = written.children().get(member).type();
      descend = descend.andThen(struct -> ((StructColumn) struct).members().get(member));
    }
    Function<Column, Column> conversion =
        descend.andThen(evolution.of(field.name(), written, field.type()));
    // Any other conversion may make NULLs, or change the order.
    if (path.size() == 1
        && (written.equals(field.type())
            || (written.isInteger()
                && field.type().isInteger()
                && written.precision() < field.type().precision()))) {
      inSameOrder.put(field.name(), index);
    }
    if (!stored.contains(index)) {
      stored.add(index);
    }
    int slot = stored.indexOf(index);
    return (decoded, size) -> conversion.apply(decoded[slot]);
  }

  /** What the file promises about a field's values in a section. */
  public Extent extent(DataFile.Section section, Field field) {
    Integer index = inSameOrder.get(field.name());
    return index == null ? Extent.UNKNOWN : file.extent(section, index);
  }

  /** What was odd about the values that have been decoded so far. */
  public List<String> warnings() {
    return file.warnings();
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
    private final Column[] decoded = new Column[stored.size()];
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
