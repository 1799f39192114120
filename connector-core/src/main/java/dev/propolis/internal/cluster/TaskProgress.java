package dev.propolis.internal.cluster;

import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.source.Portion;
import dev.propolis.spi.Runner;
import java.util.BitSet;
import java.util.List;

/** Counts each task of a fold once, however often it is run. */
final class TaskProgress implements Runner.Listener {
  private final double[] shares;
  private final Pass.Listener listener;
  private final BitSet counted = new BitSet();
  // At first it is true even without tasks, since empty partitions are listed again too.
  private boolean hasRead = true;

  /** The portions together are this share of their table. */
  TaskProgress(List<Portion> portions, double share, Pass.Listener listener) {
    double total = portions.stream().mapToDouble(Portion::weight).sum();
    this.shares =
        portions.stream()
            .mapToDouble(portion -> share * (double) portion.weight() / total)
            .toArray();
    this.listener = listener;
  }

  @Override
  public synchronized void taskEnded(int input, long rowsRead) {
    hasRead = true;
    if (!counted.get(input)) {
      counted.set(input);
      listener.rowsRead(rowsRead);
      listener.advanced(shares[input]);
    }
  }

  /** Whether any task has ended since this was last called. */
  synchronized boolean takeHasRead() {
    boolean answer = hasRead;
    hasRead = false;
    return answer;
  }
}
