package dev.propolis.internal.source;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.format.DataFile;
import dev.propolis.format.FormatException;
import dev.propolis.format.Projection;
import dev.propolis.format.orc.OrcDataFile;
import dev.propolis.format.parquet.ParquetFile;
import dev.propolis.internal.support.Wording;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import dev.propolis.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedSet;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A data file and its place in its table. The position of a row is the file's number in the high
 * bits, and the row's number within the file in the low ones.
 */
public final class TableFile {
  private static final int ROW_BITS = 36;

  private final Table table;
  private final Partition partition;
  private final FileEntry entry;
  private final long number;

  TableFile(Table table, Partition partition, FileEntry entry, long number) {
    this.table = table;
    this.partition = partition;
    this.entry = entry;
    this.number = number;
  }

  public static long numberOf(long position) {
    return position >>> ROW_BITS;
  }

  public long firstPosition() {
    return number << ROW_BITS;
  }

  public long number() {
    return number;
  }

  public String location() {
    return entry.location();
  }

  /** The name of its partition, if the table has any. */
  public @Nullable String partitionName() {
    return partition.name().isEmpty() ? null : partition.name();
  }

  /** The file with its footer read, and the fields found in it. */
  record Planned(
      TableFile file,
      List<DataFile.Section> sections,
      Projection projection,
      List<String> warnings) {
    Projection.BatchReader read(InputFile input, DataFile.Section section) throws IOException {
      return projection.read(input, section, file.firstPosition());
    }
  }

  Planned plan(List<Field> fields) {
    try (InputFile input = open()) {
      DataFile footer =
          switch (partition.format()) {
            case PARQUET -> ParquetFile.open(input);
            case ORC -> OrcDataFile.open(input);
          };
      if (footer.sections().stream()
          .anyMatch(section -> numberOf(section.firstRow() + section.rowCount()) != 0)) {
        throw FormatException.unsupported(
            "it declares " + Wording.count(1L << ROW_BITS, "row") + " or more");
      }
      List<DataFile.Section> sections =
          footer.sections().stream().filter(section -> section.rowCount() > 0).toList();
      List<String> warnings = new ArrayList<>();
      // A file without rows has nothing that could fail to fit the table.
      Projection.Request request =
          table.request(partition, sections.isEmpty() ? List.of() : fields);
      return new Planned(
          this,
          sections,
          new Projection(
              footer, request, warning -> warnings.add("In some ORC files, " + warning + ".")),
          warnings);
    } catch (IOException | RuntimeException e) {
      throw Failures.of(location(), e);
    }
  }

  InputFile open() throws IOException {
    return table.open(entry);
  }

  /** Reads single rows, and hands each over as a batch and its index there. */
  public void fetch(NavigableSet<Long> positions, List<Field> fields, ObjIntConsumer<Batch> rows) {
    Planned planned = plan(fields);
    try (InputFile input = open()) {
      for (DataFile.Section section : planned.sections()) {
        long first = firstPosition() + section.firstRow();
        SortedSet<Long> wanted = positions.subSet(first, first + section.rowCount());
        if (!wanted.isEmpty()) {
          try (Projection.BatchReader reader = planned.read(input, section)) {
            fetch(reader, wanted, rows);
          }
        }
      }
    } catch (IOException | RuntimeException e) {
      throw Failures.of(location(), e);
    }
  }

  private static void fetch(
      Projection.BatchReader reader, SortedSet<Long> positions, ObjIntConsumer<Batch> rows)
      throws IOException {
    Batch batch = null;
    for (long position : positions) {
      if (batch == null || position > batch.position(batch.size() - 1)) {
        reader.skipTo(position);
        batch = requireNonNull(reader.next());
      }
      rows.accept(batch, (int) (position - batch.position(0)));
    }
  }
}
