package dev.propolis.internal.source;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a table into splits, in table order. The cuts depend on the files alone, so results do not
 * depend on the number of threads. Directories and footers are read a little ahead, and only those
 * few are held.
 */
final class FileSplits implements Splits {
  static final int READ_AHEAD = 32;

  // A split is large enough that starting and merging a state costs little beside it.
  private static final long FULL_ROWS = 500_000;
  private static final long FULL_BYTES = 32 << 20;
  private static final int FULL_PIECES = 32;

  private final NativeTable table;
  private final UnaryOperator<Batch> filter;
  private final int partitionCount;
  // If given, the number of each partition's first file. No split then spans two partitions.
  private final @Nullable Map<String, Long> firstNumbers;
  private long filesHash;
  private long bytesLeft;
  private final Lookahead<Listing> listings;
  private final Lookahead<Planned> plans;
  private final Deque<FileSplit.Piece> pieces = new ArrayDeque<>();
  private final Deque<Unverified> unverified = new ArrayDeque<>();
  private final Deque<Listing.Seal> readThrough = new ArrayDeque<>();
  private final Lookahead<Listing.Seal> verified;

  /** A partition that was listed, and the number of the first file after it. */
  private record Unverified(Listing.Seal seal, long end) {}

  /** A file, and the share of the table that it is taken to be when progress is shown. */
  private record Listed(TableFile file, double share) {}

  private record Planned(TableFile.Planned file, double share) {}

  FileSplits(
      NativeTable table,
      Lookahead<Listing> listings,
      int partitionCount,
      @Nullable Map<String, Long> firstNumbers,
      Function<TableFile, TableFile.Planned> plan,
      UnaryOperator<Batch> filter) {

    this.table = table;
    this.filter = filter;
    this.partitionCount = partitionCount;
    this.firstNumbers = firstNumbers;
    this.listings = listings;
    this.bytesLeft = table.limits().bytes();
    this.verified =
        new Lookahead<>(
            new Draining<>(readThrough),
            seal -> seal.verify(table.access.storage()),
            table.access.waiting(),
            READ_AHEAD);
    this.plans =
        new Lookahead<>(
            new ListedFiles(),
            listed -> new Planned(plan.apply(listed.file()), listed.share()),
            table.access.waiting(),
            READ_AHEAD);
  }

  @Override
  public boolean hasNext() {
    while (pieces.isEmpty() && bytesLeft >= 0 && plans.hasNext()) {
      Planned planned = plans.next();
      TableFile.Planned file = planned.file();
      table.countFile();

      file.sections()
          .forEach(section ->
              offer(new FileSplit.Piece(file, section, planned.share() / file.sections().size())));
    }
    return !pieces.isEmpty();
  }

  static long extendedHash(long ofEarlierPartitions, long ofNext) {
    return 31 * ofEarlierPartitions + ofNext;
  }

  private void offer(FileSplit.Piece piece) {
    if (table.limits().bytes() < Long.MAX_VALUE) {
      bytesLeft -= table.limits().countsAllColumns() ? piece.section().byteCount() : piece.bytes();
    }
    if (bytesLeft >= 0) {
      pieces.add(piece);
    } else {
      table.cut();
    }
  }

  @Override
  public FileSplit next() {
    List<FileSplit.Piece> taken = new ArrayList<>();
    long rows = 0;
    long bytes = 0;
    while (rows < FULL_ROWS
        && bytes < FULL_BYTES
        && taken.size() < FULL_PIECES
        && hasNext()
        && mayJoin(taken)) {
      FileSplit.Piece piece = pieces.remove();
      taken.add(piece);
      rows += piece.section().rowCount();
      bytes += piece.section().byteCount();
    }
    if (taken.isEmpty()) {
      throw new NoSuchElementException();
    }
    return new FileSplit(taken, filter);
  }

  private boolean mayJoin(List<FileSplit.Piece> taken) {
    return firstNumbers == null
        || taken.isEmpty()
        || Objects.equals(
            taken.get(0).file().file().partitionName(),
            pieces.element().file().file().partitionName());
  }

  /** Only the next row group or stripe. */
  @Override
  public FileSplit nextSmallest() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return new FileSplit(List.of(pieces.remove()), filter);
  }

  /** Lists again the partitions that have been read through. */
  @Override
  public void finished(Split read) {
    FileSplit split = (FileSplit) read;
    split.warnings().forEach(table::warn);
    while (!unverified.isEmpty() && unverified.element().end() <= split.lastFileNumber()) {
      readThrough.add(unverified.remove().seal());
    }
    while (verified.hasNext() && !readThrough.isEmpty()) {
      verified.next();
    }
  }

  @Override
  public void finishedAll() {
    while (!unverified.isEmpty()) {
      readThrough.add(unverified.remove().seal());
    }
    verified.forEachRemaining(seal -> {});
    table.requireSameFiles(filesHash);
  }

  /** Takes what is in a queue, which may be filled again after it has run dry. */
  private record Draining<T>(Queue<T> queue) implements Iterator<T> {
    @Override
    public boolean hasNext() {
      return !queue.isEmpty();
    }

    @Override
    public T next() {
      return queue.remove();
    }
  }

  @Override
  public void close() {
    verified.close();
    plans.close();
    listings.close();
  }

  private final class ListedFiles implements Iterator<Listed> {
    private final Deque<Listed> ready = new ArrayDeque<>();
    private long number;

    @Override
    public boolean hasNext() {
      while (ready.isEmpty() && listings.hasNext()) {
        Listing listing = listings.next();
        number =
            firstNumbers == null
                ? number
                : requireNonNull(firstNumbers.get(listing.seal().partition().name()));
        listing.warnings().forEach(table::warn);
        filesHash = extendedHash(filesHash, listing.seal().hash());
        double share = 1.0 / partitionCount / listing.files().size();
        listing
            .files()
            .forEach(entry ->
                ready.add(
                    new Listed(new TableFile(table, listing.seal(), entry, number++), share)));
        unverified.add(new Unverified(listing.seal(), number));
      }
      return !ready.isEmpty();
    }

    @Override
    public Listed next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return ready.remove();
    }
  }
}
