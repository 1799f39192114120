package dev.propolis.internal.incremental;

import dev.propolis.batch.Batch;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The states of several metrics over some rows of one partition. */
final class MetricStates implements Accumulator<MetricStates> {
  final List<Entry<?>> entries = new ArrayList<>();
  final Set<String> warnings = new LinkedHashSet<>();

  record Entry<A extends Accumulator<A>>(Metric<A> metric, A state) {
    static <A extends Accumulator<A>> Entry<A> of(Metric<A> metric) {
      return new Entry<>(metric, metric.newState());
    }

    @SuppressWarnings("unchecked") // Only the states of one metric are merged.
    void merge(Entry<?> later) {
      state.merge((A) later.state);
    }

    boolean write(long firstPosition, DataOutput out) throws IOException {
      return metric.write(state, firstPosition, out);
    }
  }

  MetricStates(List<Metric<?>> metrics) {
    metrics.forEach(metric -> entries.add(Entry.of(metric)));
  }

  @Override
  public void add(Batch batch) {
    entries.forEach(entry -> entry.state().add(batch));
  }

  @Override
  public void finish() {
    entries.forEach(entry -> entry.state().finish());
  }

  @Override
  public void merge(MetricStates later) {
    warnings.addAll(later.warnings);
    IntStream.range(0, entries.size()).forEach(i -> entries.get(i).merge(later.entries.get(i)));
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    for (Entry<?> entry : entries) {
      entry.state().writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    for (Entry<?> entry : entries) {
      entry.state().readFrom(in);
    }
  }
}
