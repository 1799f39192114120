package dev.propolis.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Columns;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.format.FormatException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a nested column's leaf by whole rows. A row is one or more entries, each a value or a
 * NULL with its two levels, and may go on over several pages.
 */
final class LeafRows {
  private static final int MAX_ENTRIES_IN_A_ROW = 10_000_000;

  private final ChunkReader chunk;
  private @Nullable Entries pending;
  private int taken;
  private int wholeRows;

  /** Consecutive entries, in arrays of their own. */
  static final class Entries {
    final ScalarColumn values;
    final int[] definitions;
    final int[] repetitions;

    private Entries(ScalarColumn values, int[] definitions, int[] repetitions) {
      this.values = values;
      this.definitions = definitions;
      this.repetitions = repetitions;
    }

    int size() {
      return definitions.length;
    }

    private Entries slice(int from, int to) {
      return new Entries(
          values.select(IntStream.range(from, to).toArray(), to - from),
          Arrays.copyOfRange(definitions, from, to),
          Arrays.copyOfRange(repetitions, from, to));
    }

    private static Entries concat(List<Entries> parts) {
      return new Entries(
          Columns.concat(parts.stream().map(part -> part.values).toList()),
          parts.stream().flatMapToInt(part -> Arrays.stream(part.definitions)).toArray(),
          parts.stream().flatMapToInt(part -> Arrays.stream(part.repetitions)).toArray());
    }
  }

  LeafRows(ChunkReader chunk) {
    this.chunk = chunk;
  }

  int available() throws IOException {
    if (wholeRows == 0) {
      refill();
    }
    return wholeRows;
  }

  /** A row is known to be whole once the next one has started, or the chunk has ended. */
  private void refill() throws IOException {
    List<Entries> parts = new ArrayList<>();
    int starts = 0;
    long entries = 0;
    if (pending != null && taken < pending.size()) {
      parts.add(pending.slice(taken, pending.size()));
      starts = 1;
    }
    while (starts < 2 && !chunk.isExhausted()) {
      int count = chunk.available();
      // Copied, because the next read may overwrite the page.
      Entries part =
          new Entries(
              Columns.concat(List.of(chunk.read(count))),
              Arrays.copyOf(chunk.definitions(), count),
              Arrays.copyOf(chunk.repetitions(), count));
      if (starts == 0 && part.repetitions[0] != 0) {
        throw FormatException.corrupt("a nested column starts in the middle of a row");
      }
      parts.add(part);
      starts += (int) Arrays.stream(part.repetitions).filter(level -> level == 0).count();
      entries += count;
      if (entries > MAX_ENTRIES_IN_A_ROW) {
        throw FormatException.unsupported("one row has over " + MAX_ENTRIES_IN_A_ROW + " elements");
      }
    }
    if (starts == 0) {
      throw FormatException.corrupt("a nested column has fewer rows than its row group");
    }
    pending = parts.size() == 1 ? parts.get(0) : Entries.concat(parts);
    taken = 0;
    wholeRows = chunk.isExhausted() ? starts : starts - 1;
  }

  Entries read(int rows) {
    Entries all = requireNonNull(pending);
    int from = taken;
    for (int row = 0; row < rows; row++) {
      do {
        taken++;
      } while (taken < all.size() && all.repetitions[taken] != 0);
    }
    wholeRows -= rows;
    return all.slice(from, taken);
  }
}
