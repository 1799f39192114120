package dev.propolis.internal.exec;

import dev.propolis.internal.source.FileSplit;
import dev.propolis.spi.Accumulator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Merges what is read of consecutive rows. */
public final class Gathering<A extends Accumulator<A>> {
  // Far more than a result shows.
  private static final int MAX_WARNINGS = 1_000;

  private final A state;
  private final Set<String> warnings = new LinkedHashSet<>();
  private long rowCount;

  public Gathering(A empty) {
    state = empty;
  }

  public void add(PartitionReader.Reading<A> later) {
    state.merge(later.state());
    rowCount += later.rowCount();
    later.warnings().stream()
        .takeWhile(unused -> warnings.size() < MAX_WARNINGS)
        .forEach(warnings::add);
  }

  public void add(Pass.Part<A> later) {
    add(
        new PartitionReader.Reading<>(
            later.state(), later.rowCount(), ((FileSplit) later.split()).warnings().toList()));
  }

  public PartitionReader.Reading<A> reading() {
    return new PartitionReader.Reading<>(state, rowCount, List.copyOf(warnings));
  }
}
