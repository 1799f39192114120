package dev.propolis.format;

import dev.propolis.batch.Column;
import dev.propolis.batch.FlatColumn;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.List;

/** A file of one row of int columns, each of which holds its own index. */
record OneRowFile(boolean hasNames, List<String> names) implements DataFile {
  @Override
  public List<Field> fields() {
    return names.stream().map(name -> new Field(name, HiveType.INT)).toList();
  }

  @Override
  public List<Section> sections() {
    return List.of(new Section(0, 0, 1, 0));
  }

  @Override
  public SectionReader read(InputFile input, Section section, List<Integer> fieldIndexes) {
    return new SectionReader() {
      private long remaining = 1;

      @Override
      public int next(Column[] columns) {
        Arrays.setAll(columns, i -> FlatColumn.of(HiveType.INT, List.of(fieldIndexes.get(i))));
        int size = (int) remaining;
        remaining = 0;
        return size;
      }

      @Override
      public void skip(long rows) {
        remaining -= rows;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public List<ByteRange> ranges(Section section, List<Integer> fieldIndexes) {
    return List.of();
  }
}
