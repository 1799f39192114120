package dev.propolis.internal.source;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.Filter;
import dev.propolis.type.Field;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A table whose files are found through the metastore. */
public final class FileTable extends NativeTable {
  final Warehouse warehouse;

  FileTable(Warehouse warehouse, TableRecord record) {
    super(record, warehouse.files());
    this.warehouse = warehouse;
  }

  /** If a partition in which the filters could be true is declined, no file is touched. */
  @Override
  public Splits splits(Filter where, Filter needed, List<Field> fields) {
    filesRead.set(0);
    UnaryOperator<Batch> filter = keeper(where);
    List<Partition> partitions = Partitions.matching(this, partitionNames(where.and(needed)));
    return limits().limitsRecords()
        ? new FirstRowSplits(this, partitions, planner(where, fields), filter)
        : new FileSplits(
            this, listings(partitions), partitions.size(), null, planner(where, fields), filter);
  }

  Lookahead<Listing> listings(List<Partition> partitions) {
    return new Lookahead<>(
        partitions.iterator(),
        partition -> confirmed(Listing.of(storage(), partition)),
        warehouse.waiting(),
        FileSplits.READ_AHEAD);
  }

  /** A replace empties the directory that it leaves, which must not pass for a lack of rows. */
  private Listing confirmed(Listing listing) {
    Partition partition = listing.seal().partition();
    if (listing.files().isEmpty()
        && warehouse
            .catalog()
            .editor()
            .placement(record, partition.values())
            .filter(now ->
                warehouse.classifier().locations().isSame(now.location(), partition.location()))
            .isEmpty()) {
      throw new PropolisException(
          ErrorCode.TABLE_CHANGED,
          "Rows of " + record + " were replaced or dropped while they were being read. Run again.");
    }
    return listing;
  }

  /** Lists the partitions in which a filter could be true. */
  public TableFiles list(Filter where) {
    return list(where, this::listings);
  }

  /** The same, with the directories listed by someone else. */
  public TableFiles listBy(Filter where, Function<List<Partition>, List<Listing>> lister) {
    return list(
        where,
        partitions ->
            new Lookahead<>(
                lister.apply(partitions).iterator(),
                this::confirmed,
                warehouse.waiting(),
                FileSplits.READ_AHEAD));
  }

  private TableFiles list(Filter where, Function<List<Partition>, Lookahead<Listing>> lister) {
    List<String> registered = partitionNames(Filter.NONE);
    List<String> names =
        registered.isEmpty() ? registered : Partitions.prune(this, registered, where);
    try (Lookahead<Listing> listings = lister.apply(Partitions.matching(this, names))) {
      return new TableFiles(this, registered, listings);
    }
  }

  @Override
  protected List<String> allPartitionNames() {
    return warehouse.catalog().partitionNames(record);
  }
}
