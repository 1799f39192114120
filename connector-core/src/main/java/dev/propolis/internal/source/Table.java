package dev.propolis.internal.source;

import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.Route;
import dev.propolis.type.Field;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A readable table, and the record of one operation on it. */
public abstract class Table {
  private static final int MAX_WARNINGS = 20;

  protected final TableRecord record;
  protected final AtomicLong filesRead = new AtomicLong();
  protected final AtomicLong bytesRead = new AtomicLong();
  private final Schema schema;
  private final Set<String> warnings = new LinkedHashSet<>();
  private long omittedWarnings;
  private Limits limits = Limits.NONE;
  private boolean skipsPartitions;
  private boolean cut;

  protected Table(TableRecord record, List<Field> fields) {
    this.record = record;
    this.schema = new Schema(record.toString(), fields);
  }

  public abstract Route route();

  /**
   * Starts to read.
   *
   * @param where the rows that are kept
   * @param needed true at least for the rows that matter; others may be left out
   * @param fields the fields that are needed, besides any that applying {@code where} takes
   */
  public abstract Splits splits(Filter where, Filter needed, List<Field> fields);

  /**
   * In place of a read: the bytes that it would fetch, or 0 if unknown. Files are counted as read.
   */
  public abstract long measure(Filter where, Filter needed, List<Field> fields);

  protected abstract List<String> allPartitionNames();

  /** The partitions in which a filter could be true, by name. None if the table has no keys. */
  public List<String> partitionNames(Filter filter) {
    return partitionKeys().isEmpty()
        ? List.of()
        : Partitions.prune(this, allPartitionNames(), filter);
  }

  /** Bounds the reads that follow, and returns the filter that they must use. */
  public Filter limitTo(Limits bounds, Filter where) {
    limits = bounds;
    List<String> names =
        bounds.latestPartitions() == Long.MAX_VALUE ? List.of() : partitionNames(where);
    if (names.size() <= bounds.latestPartitions()) {
      return where;
    }
    skipsPartitions = true;
    String oldest =
        PartitionFilters.inOrderOfValues(partitionKeys(), names)
            .get(names.size() - (int) bounds.latestPartitions());
    return where.and(PartitionFilters.from(partitionKeys(), oldest));
  }

  public Limits limits() {
    return limits;
  }

  /** Notes that a limit on records or bytes left rows unread. */
  public void cut() {
    cut = true;
  }

  public boolean isCut() {
    return cut;
  }

  /** Whether any limit left something unread. */
  public boolean isPartial() {
    return cut || skipsPartitions;
  }

  public String database() {
    return record.database();
  }

  public String name() {
    return record.name();
  }

  /** The table's name and fields, and nothing that could hold a secret. */
  public TableRecord outline() {
    return outline(Map.of());
  }

  TableRecord outline(Map<String, String> parameters) {
    List<Field> columns =
        schema.fields().stream().filter(field -> !partitionKeys().contains(field)).toList();
    return TableRecord.outline(database(), name(), columns, partitionKeys(), parameters);
  }

  public Schema schema() {
    return schema;
  }

  public List<Field> partitionKeys() {
    return record.partitionKeys();
  }

  /** Called only by the thread that runs the operation, so that the order is always the same. */
  public void warn(String warning) {
    if (warnings.size() < MAX_WARNINGS) {
      warnings.add(warning);
    } else if (!warnings.contains(warning)) {
      omittedWarnings++;
    }
  }

  public List<String> warnings() {
    return omittedWarnings == 0
        ? List.copyOf(warnings)
        : Stream.concat(
                warnings.stream(),
                Stream.of("And " + Wording.count(omittedWarnings, "more warning") + "."))
            .toList();
  }

  /** For a table that was read in several steps. */
  public void countFiles(long count) {
    filesRead.set(count);
  }

  /** For bytes that were fetched elsewhere. */
  public void countBytes(long more) {
    bytesRead.addAndGet(more);
  }

  public long filesRead() {
    return filesRead.get();
  }

  public long bytesRead() {
    return bytesRead.get();
  }

  @Override
  public String toString() {
    return record.toString();
  }
}
