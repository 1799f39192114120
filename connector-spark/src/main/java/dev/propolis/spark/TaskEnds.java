package dev.propolis.spark;

import dev.propolis.spi.Runner;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;

/** Carries the rows that a task has read to the driver, when Spark accepts the task's result. */
final class TaskEnds extends AccumulatorV2<Map<Integer, Long>, Map<Integer, Long>> {
  private static final long serialVersionUID = 1L;

  // Heartbeats serialize it while the task runs.
  private final Map<Integer, Long> rowsByInput = new ConcurrentHashMap<>();
  // Only the driver's own instance has one.
  private final transient Runner.@Nullable Listener listener;

  TaskEnds(Runner.@Nullable Listener listener) {
    this.listener = listener;
  }

  @Override
  public boolean isZero() {
    return rowsByInput.isEmpty();
  }

  @Override
  public TaskEnds copy() {
    TaskEnds copy = new TaskEnds(null);
    copy.add(rowsByInput);
    return copy;
  }

  @Override
  public void reset() {
    rowsByInput.clear();
  }

  @Override
  public void add(Map<Integer, Long> more) {
    if (listener == null) {
      rowsByInput.putAll(more);
    } else {
      more.forEach(listener::taskEnded);
    }
  }

  @Override
  public void merge(AccumulatorV2<Map<Integer, Long>, Map<Integer, Long>> other) {
    add(other.value());
  }

  @Override
  public Map<Integer, Long> value() {
    return Map.copyOf(rowsByInput);
  }
}
