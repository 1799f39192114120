package dev.propolis.internal.source;

import dev.propolis.internal.catalog.Classifier;
import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.Metastore;
import dev.propolis.internal.catalog.PartitionRecord;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.storage.Location;
import dev.propolis.storage.Storage;
import dev.propolis.storage.hadoop.HadoopStorage;
import java.util.List;
import java.util.concurrent.ExecutorService;

/**
 * All that a connection needs to reach its tables.
 *
 * @param catalog the metastore
 * @param classifier which tables may be read
 * @param storage the files
 * @param lender the same, for other machines
 * @param settings how to read them
 * @param waiting runs calls that mostly wait, so that their latencies overlap
 * @param fetching fetches byte ranges, which those calls and the decoders wait for
 */
public record Warehouse(
    Metastore catalog,
    Classifier classifier,
    Storage storage,
    Lender lender,
    ReadSettings settings,
    ExecutorService waiting,
    ExecutorService fetching) {
  /** The remote file systems, and the local places out of which no link may lead. */
  public record Lender(HadoopStorage remote, List<Location> localPlaces) {}

  FileAccess files() {
    return new FileAccess(storage, settings, waiting, fetching);
  }

  /** A table that can be read. Any other is an exception. */
  public FileTable table(String database, String name) {
    TableRecord record = catalog.table(database, name);
    classifier.require(record);
    return new FileTable(this, record);
  }

  Partition partition(String name, List<String> values, Descriptor descriptor) {
    return new Partition(
        name,
        values,
        classifier.locations().canonical(descriptor.location()),
        descriptor.format().orElseThrow());
  }

  /** Fetches partitions in batches, and holds only a few batches at a time. */
  public Lookahead<List<PartitionRecord>> partitions(TableRecord table, List<String> names) {
    return new Lookahead<>(
        Lookahead.inBatches(names, Metastore.PARTITION_BATCH),
        batch -> catalog.partitions(table, batch),
        waiting,
        2);
  }
}
