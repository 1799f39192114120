package dev.propolis.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.support.Fingerprints;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The files of some partitions as they were listed once, numbered as a read of them all would. */
public final class TableFiles {
  private final FileTable table;
  private final Set<String> registered;
  private final List<Part> parts = new ArrayList<>();
  private final NavigableMap<Long, Part> byFirstNumber = new TreeMap<>();

  /** A partition, or a table that has none. */
  public static final class Part {
    final Listing listing;
    final long firstNumber;
    private final String version;

    private Part(Listing listing, long firstNumber, String tableVersion) {
      this.listing = listing;
      this.firstNumber = firstNumber;
      this.version = tableVersion + listing.seal();
    }

    public String name() {
      return listing.seal().partition().name();
    }

    /** Changes with anything that the partition's rows depend on. */
    public String version() {
      return version;
    }

    public Listing.Seal seal() {
      return listing.seal();
    }

    public int fileCount() {
      return listing.files().size();
    }

    public long firstPosition() {
      return TableFile.firstPositionOf(firstNumber);
    }

    public boolean holds(FileSplit read) {
      return read.lastFileNumber() < firstNumber + fileCount();
    }

    /** Whether no later split can belong to it. */
    public boolean endsWith(FileSplit read) {
      return read.lastFileNumber() == firstNumber + fileCount() - 1 && read.endsFile();
    }
  }

  TableFiles(FileTable table, List<String> registered, List<Listing> listings) {
    this.table = table;
    this.registered = Set.copyOf(registered);
    String tableVersion =
        Fingerprints.hexOf(
            table.schema().fields(),
            table.record.parameter(NativeTable.BY_INDEX),
            table.record.parameter(NativeTable.MINDS_CASE),
            table.warehouse.settings());
    long number = 0;
    for (Listing listing : listings) {
      Part part = new Part(listing, number, tableVersion);
      parts.add(part);
      // Of several that start at one number, only the last has files.
      byFirstNumber.put(number, part);
      number += part.fileCount();
    }
  }

  public List<Part> parts() {
    return parts;
  }

  public void warn() {
    parts.forEach(part -> part.listing.warnings().forEach(table::warn));
  }

  /** In place of a read of all the files: counts them, and throws if an earlier pass had others. */
  public void countAsPass() {
    table.countFiles(parts.stream().mapToLong(Part::fileCount).sum());
    table.requireSameFiles(
        parts.stream().mapToLong(part -> part.seal().hash()).reduce(0, FileSplits::extendedHash));
  }

  /** Changes when any of the partitions does. */
  public String version() {
    return Fingerprints.hexOf(parts.stream().map(Part::version).toArray());
  }

  /** Whether the metastore has a partition, listed here or not. */
  public boolean exists(String partition) {
    return table.partitionKeys().isEmpty() ? partition.isEmpty() : registered.contains(partition);
  }

  public Set<String> withoutDirectory() {
    return parts.stream()
        .filter(part -> !part.listing.hasDirectory())
        .map(Part::name)
        .collect(toSet());
  }

  /** When a file was last written, if there is any. */
  public Optional<Instant> lastModified() {
    return parts.stream()
        .flatMap(part -> part.listing.files().stream())
        .map(file -> Instant.ofEpochMilli(file.modifiedMillis()))
        .max(Comparator.naturalOrder());
  }

  /** The partitions in which a filter could be true. */
  public Set<String> matching(Filter filter) {
    List<String> names = parts.stream().map(Part::name).toList();
    return Set.copyOf(
        table.partitionKeys().isEmpty() || filter.equals(Filter.NONE)
            ? names
            : Partitions.prune(table, names, filter));
  }

  /** Whether no two partitions have the same values, as {@code month=1} and {@code month=01} do. */
  public boolean haveDistinctValues() {
    return parts.stream()
            .map(
                part -> PlainValues.of(PartitionFilters.values(table.partitionKeys(), part.name())))
            .distinct()
            .count()
        == parts.size();
  }

  public TableFile file(long number) {
    Part part = requireNonNull(byFirstNumber.floorEntry(number)).getValue();
    return new TableFile(
        table,
        part.listing.seal(),
        part.listing.files().get((int) (number - part.firstNumber)),
        number);
  }

  /** Splits that each lie in one partition. The caller must {@link #verify} what it has read. */
  public Splits splits(List<Part> some, Filter where, List<Field> fields) {
    Map<String, Long> firstNumbers =
        some.stream().collect(toMap(Part::name, part -> part.firstNumber));
    return new FileSplits(
        table,
        new Lookahead<>(
            some.iterator(),
            part -> part.listing,
            table.warehouse.waiting(),
            FileSplits.READ_AHEAD),
        some.size(),
        firstNumbers,
        table.planner(where, fields),
        table.keeper(where));
  }

  /** Throws if the partition's files are no longer those that were listed. */
  public void verify(Part part) {
    part.listing.seal().verify(table.warehouse.storage());
  }
}
