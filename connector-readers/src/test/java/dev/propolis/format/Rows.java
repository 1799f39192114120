package dev.propolis.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.batch.Column;
import dev.propolis.storage.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Reads files into lists of Java values, with binary values wrapped so that they compare. */
public final class Rows {
  private Rows() {}

  public static List<Integer> scalarFields(DataFile file) {
    return IntStream.range(0, file.fields().size())
        .filter(i -> file.fields().get(i).type().isScalar())
        .boxed()
        .toList();
  }

  public static List<Integer> readableFields(DataFile file) {
    return IntStream.range(0, file.fields().size())
        .filter(
            i -> file.fields().get(i).type().isScalar() || file.fields().get(i).type().isNested())
        .boxed()
        .toList();
  }

  public static List<List<Object>> read(DataFile file, InputFile input) throws IOException {
    return read(file, input, scalarFields(file));
  }

  public static List<List<Object>> read(DataFile file, InputFile input, List<Integer> fields)
      throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    for (DataFile.Section section : file.sections()) {
      try (DataFile.SectionReader reader = file.read(input, section, fields)) {
        for (var batch = next(reader, fields.size());
            !batch.isEmpty();
            batch = next(reader, fields.size())) {
          rows.addAll(batch);
        }
      }
    }
    return rows;
  }

  public static List<Object> values(Column column) {
    return IntStream.range(0, column.size()).mapToObj(row -> comparable(column.get(row))).toList();
  }

  public static List<List<Object>> project(List<List<Object>> rows, List<Integer> fields) {
    return rows.stream().map(row -> fields.stream().map(row::get).toList()).toList();
  }

  /** Compares row by row, so that a failure shows one row rather than two tables. */
  public static void assertSame(List<List<Object>> actual, List<List<Object>> expected) {
    assertThat(actual.size()).as("rows").isEqualTo(expected.size());
    for (int row = 0; row < actual.size(); row++) {
      assertThat(actual.get(row)).as("row %d", row).isEqualTo(expected.get(row));
    }
  }

  /** Takes turns to skip and to read, through every section. */
  public static void assertSkipping(
      DataFile file, InputFile input, List<List<Object>> expected, Random random)
      throws IOException {
    List<Integer> fields = scalarFields(file);
    for (DataFile.Section section : file.sections()) {
      int at = (int) section.firstRow();
      int end = at + (int) section.rowCount();
      try (DataFile.SectionReader reader = file.read(input, section, fields)) {
        while (at < end) {
          int skipped = Math.min(end - at, random.nextInt(1 << random.nextInt(14)));
          reader.skip(skipped / 2);
          reader.skip(skipped - skipped / 2);
          at += skipped;
          List<List<Object>> batch = next(reader, fields.size());
          assertThat(batch.isEmpty()).isEqualTo(at == end);
          assertSame(batch, expected.subList(at, at + batch.size()));
          at += batch.size();
        }
        assertThat(next(reader, fields.size())).isEmpty();
      }
    }
  }

  private static List<List<Object>> next(DataFile.SectionReader reader, int width)
      throws IOException {
    Column[] columns = new Column[width];
    return IntStream.range(0, reader.next(columns))
        .mapToObj(row -> Arrays.stream(columns).map(column -> comparable(column.get(row))).toList())
        .toList();
  }

  private static Object comparable(Object value) {
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }
}
