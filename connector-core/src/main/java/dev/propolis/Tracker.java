package dev.propolis;

import dev.propolis.internal.exec.Pass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** Counts the progress of one run. */
final class Tracker implements Pass.Listener {
  private final LongAdder rowsRead = new LongAdder();
  private int tableCount;
  private int tablesDone;
  private double shareOfTable;

  /** Does some work for each table in turn. */
  <T> List<T> forEach(Collection<TableName> tables, Function<TableName, T> work) {
    expect(tables.size());
    List<T> results = new ArrayList<>();
    for (TableName table : tables) {
      results.add(work.apply(table));
      tableDone();
    }
    return results;
  }

  synchronized void expect(int tables) {
    tableCount = tables;
  }

  synchronized void tableDone() {
    tablesDone++;
    shareOfTable = 0;
  }

  @Override
  public void rowsRead(long count) {
    rowsRead.add(count);
  }

  @Override
  public synchronized void advanced(double share) {
    shareOfTable = Math.min(1, shareOfTable + share);
  }

  /** Follows one of several passes over the same rows, which are counted in the first. */
  Pass.Listener forPass(int passes, boolean isFirst) {
    return new Pass.Listener() {
      @Override
      public void rowsRead(long count) {
        Tracker.this.rowsRead(isFirst ? count : 0);
      }

      @Override
      public void advanced(double share) {
        Tracker.this.advanced(share / passes);
      }
    };
  }

  synchronized Progress progress() {
    return new Progress(
        tablesDone,
        tableCount,
        rowsRead.sum(),
        tableCount == 0 ? 0 : (tablesDone + shareOfTable) / tableCount);
  }
}
