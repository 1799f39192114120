package dev.propolis.internal.source;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.format.DataFile;
import dev.propolis.format.Extent;
import dev.propolis.format.FormatException;
import dev.propolis.format.Projection;
import dev.propolis.format.orc.OrcDataFile;
import dev.propolis.format.parquet.ParquetFile;
import dev.propolis.internal.support.Wording;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import dev.propolis.storage.RemoteFile;
import dev.propolis.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A data file and its place in its table. The position of a row is the file's number in the high
 * bits, and the row's number within the file in the low ones.
 */
public final class TableFile {
  private static final int ROW_BITS = 36;

  // On HDFS and S3, small files cost latency and not CPU. So what is needed of them is fetched with
  // their footers, many files at once, and the smallest are fetched whole in one request.
  private static final int WHOLE_FILE_BYTES = 128 << 10;
  private static final int TAIL_BYTES = 32 << 10;
  private static final int MAX_HELD_BYTES = 512 << 10;

  private final NativeTable table;
  private final Listing.Seal seal;
  private final Partition partition;
  private final FileEntry entry;
  private final long number;

  TableFile(NativeTable table, Listing.Seal seal, FileEntry entry, long number) {
    this.table = table;
    this.seal = seal;
    this.partition = seal.partition();
    this.entry = entry;
    this.number = number;
  }

  public static long numberOf(long position) {
    return position >>> ROW_BITS;
  }

  static long firstPositionOf(long number) {
    return number << ROW_BITS;
  }

  public long firstPosition() {
    return firstPositionOf(number);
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

  /**
   * The file with its footer read, and the fields found in it.
   *
   * @param skipped the sections in which no row can match. They still count when splits are cut, so
   *     that sampled figures are the same with and without skipping.
   * @param held parts of the file that were fetched with the footer, by position
   */
  record Planned(
      TableFile file,
      List<DataFile.Section> sections,
      Set<DataFile.Section> skipped,
      Projection projection,
      List<String> warnings,
      Map<Long, byte[]> held) {
    /** One of several parts, which share out the sections. */
    Planned part(int index, int count) {
      List<DataFile.Section> some =
          sections.subList(
              (int) ((long) sections.size() * index / count),
              (int) (sections.size() * (index + 1L) / count));
      return new Planned(file, some, skipped, projection, warnings, held);
    }

    InputFile open() throws IOException {
      return file.open(held);
    }

    Projection.BatchReader read(InputFile input, DataFile.Section section) throws IOException {
      return projection.read(input, section, file.firstPosition());
    }
  }

  Planned plan(List<Field> fields, Predicate<Function<Field, Extent>> rulesOut) {
    try (InputFile input = open(Map.of())) {
      if (input instanceof RemoteFile remote) {
        long tail = entry.length() <= WHOLE_FILE_BYTES ? entry.length() : TAIL_BYTES;
        remote.hold(List.of(new ByteRange(entry.length() - tail, tail)));
      }
      DataFile footer = readFooter(input);
      List<DataFile.Section> sections =
          footer.sections().stream().filter(section -> section.rowCount() > 0).toList();
      List<String> warnings = new ArrayList<>();
      // A file without rows has nothing that could fail to fit the table.
      Projection.Request request =
          table.request(partition, sections.isEmpty() ? List.of() : fields);
      Projection projection =
          new Projection(
              footer, request, warning -> warnings.add("In some ORC files, " + warning + "."));
      Set<DataFile.Section> skipped =
          sections.stream()
              .filter(section -> rulesOut.test(field -> projection.extent(section, field)))
              .collect(Collectors.toSet());
      List<DataFile.Section> kept =
          sections.stream().filter(section -> !skipped.contains(section)).toList();
      return new Planned(
          this,
          sections,
          skipped,
          projection,
          warnings,
          input instanceof RemoteFile remote ? holdIfSmall(remote, projection, kept) : Map.of());
    } catch (IOException | RuntimeException e) {
      throw failure(e);
    }
  }

  /** A file that was replaced under the read looks corrupt, so that is ruled out first. */
  PropolisException failure(Exception cause) {
    PropolisException failure = Failures.of(location(), cause);
    if (failure.code() == ErrorCode.CORRUPT_FILE) {
      seal.verify(table.access.storage());
    }
    return failure;
  }

  private DataFile readFooter(InputFile input) throws IOException {
    DataFile footer =
        switch (partition.format()) {
          case PARQUET -> ParquetFile.open(input, table.access.settings().serverZone());
          case ORC -> OrcDataFile.open(input);
        };
    if (footer.sections().stream()
        .anyMatch(section -> numberOf(section.firstRow() + section.rowCount()) != 0)) {
      throw FormatException.unsupported(
          "it declares " + Wording.count(1L << ROW_BITS, "row") + " or more");
    }
    return footer;
  }

  private static Map<Long, byte[]> holdIfSmall(
      RemoteFile input, Projection projection, List<DataFile.Section> sections) throws IOException {
    List<ByteRange> ranges =
        sections.stream().flatMap(section -> projection.ranges(section).stream()).toList();
    return input.hold(RemoteFile.bytesToHold(ranges) <= MAX_HELD_BYTES ? ranges : List.of());
  }

  private InputFile open(Map<Long, byte[]> held) throws IOException {
    return Stores.isLocal(location())
        ? table.open(entry)
        : new RemoteFile(() -> table.open(entry), entry.length(), table.access.fetching(), held);
  }

  /** Reads single rows, and hands each over as a batch and its index there. */
  public void fetch(NavigableSet<Long> positions, List<Field> fields, ObjIntConsumer<Batch> rows) {
    Planned planned = plan(fields, extents -> false);
    try (InputFile input = planned.open()) {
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
      throw failure(e);
    }
    seal.verify(table.access.storage());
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
