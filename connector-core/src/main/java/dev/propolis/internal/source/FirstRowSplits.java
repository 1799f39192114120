package dev.propolis.internal.source;

import dev.propolis.batch.Batch;
import dev.propolis.storage.FileEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The first rows of each partition, as one split each. A file is opened only if rows are still
 * wanted.
 */
final class FirstRowSplits implements Splits {
  private final FileTable table;
  private final Function<TableFile, TableFile.Planned> plan;
  private final UnaryOperator<Batch> filter;
  private final int partitionCount;
  private final Lookahead<Listing> listings;
  private final Deque<Listing.Seal> unverified = new ArrayDeque<>();
  private long number;
  private long filesHash;
  // Which parts of a file will be read is not known beforehand, so each counts whole.
  private long bytesLeft;

  FirstRowSplits(
      FileTable table,
      List<Partition> partitions,
      Function<TableFile, TableFile.Planned> plan,
      UnaryOperator<Batch> filter) {
    this.table = table;
    this.plan = plan;
    this.filter = filter;
    this.partitionCount = partitions.size();
    this.listings = table.listings(partitions);
    this.bytesLeft = table.limits().bytes();
  }

  @Override
  public boolean hasNext() {
    return bytesLeft >= 0 && listings.hasNext();
  }

  @Override
  public Split next() {
    Listing listing = listings.next();
    listing.warnings().forEach(table::warn);
    unverified.add(listing.seal());
    filesHash = FileSplits.extendedHash(filesHash, listing.seal().hash());
    List<TableFile> files = new ArrayList<>();
    for (FileEntry entry : listing.files()) {
      bytesLeft -= entry.length();
      if (bytesLeft < 0) {
        table.cut();
        break;
      }
      files.add(new TableFile(table, listing.seal(), entry, number++));
    }
    return new FileSplit(
        files.stream().flatMap(this::piecesOf).iterator(),
        1.0 / partitionCount,
        filter,
        table.limits().recordsPerPartition());
  }

  private Stream<FileSplit.Piece> piecesOf(TableFile file) {
    TableFile.Planned planned = plan.apply(file);
    table.countFile();
    return planned.sections().stream().map(section -> new FileSplit.Piece(planned, section, 0));
  }

  @Override
  public void finished(Split read) {
    FileSplit split = (FileSplit) read;
    split.warnings().forEach(table::warn);
    if (split.isCut()) {
      table.cut();
    }
    unverified.remove().verify(table.warehouse.storage());
  }

  @Override
  public void finishedAll() {
    table.requireSameFiles(filesHash);
  }

  @Override
  public void close() {
    listings.close();
  }
}
