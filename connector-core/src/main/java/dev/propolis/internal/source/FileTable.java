package dev.propolis.internal.source;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.PartitionNames;
import dev.propolis.internal.catalog.PartitionRecord;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.Filter;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table whose files are found through the metastore. */
public final class FileTable extends NativeTable {
  final Warehouse warehouse;
  private final Map<String, Partition> foundEmpty = new ConcurrentHashMap<>();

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
        partition -> noted(Listing.of(storage(), partition)),
        warehouse.waiting(),
        FileSplits.READ_AHEAD);
  }

  private Listing noted(Listing listing) {
    if (listing.files().isEmpty()) {
      foundEmpty.put(listing.seal().partition().name(), listing.seal().partition());
    }
    return listing;
  }

  @Override
  void requireSameFiles(long hash) {
    confirmEmpty();
    super.requireSameFiles(hash);
  }

  /** A replace empties the directory that it leaves, which must not pass for a lack of rows. */
  private void confirmEmpty() {
    Map<String, Partition> empty = Map.copyOf(foundEmpty);
    foundEmpty.clear();
    if (empty.isEmpty()) {
      return;
    }
    if (partitionKeys().isEmpty()) {
      requireStillAt(empty.get(""), warehouse.catalog().table(database(), name()).descriptor());
      return;
    }
    try (Lookahead<List<PartitionRecord>> batches =
        warehouse.partitions(record, List.copyOf(empty.keySet()))) {
      batches.forEachRemaining(batch ->
          batch.forEach(
              now -> requireStillAt(empty.get(PartitionNames.of(record, now)), now.descriptor())));
    }
  }

  private void requireStillAt(@Nullable Partition before, Descriptor now) {
    if (before == null
        || !warehouse.classifier().locations().isSame(now.location(), before.location())) {
      throw new PropolisException(
          ErrorCode.TABLE_CHANGED,
          "Rows of " + record + " were replaced or dropped while they were being read. Run again.");
    }
  }

  /** Lists the partitions in which a filter could be true. */
  public TableFiles list(Filter where) {
    return listBy(
        where,
        partitions -> {
          List<Listing> all = new ArrayList<>();
          try (Lookahead<Listing> listings = listings(partitions)) {
            listings.forEachRemaining(all::add);
          }
          return all;
        });
  }

  /** The same, with the directories listed by someone else. */
  public TableFiles listBy(Filter where, Function<List<Partition>, List<Listing>> lister) {
    List<String> registered = partitionNames(Filter.NONE);
    List<String> names =
        registered.isEmpty() ? registered : Partitions.prune(this, registered, where);
    List<Listing> listings = lister.apply(Partitions.matching(this, names));
    listings.forEach(this::noted);
    confirmEmpty();
    return new TableFiles(this, registered, listings);
  }

  @Override
  protected List<String> allPartitionNames() {
    return warehouse.catalog().partitionNames(record);
  }
}
