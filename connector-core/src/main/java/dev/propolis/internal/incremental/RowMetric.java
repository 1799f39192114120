package dev.propolis.internal.incremental;

import dev.propolis.internal.exec.RowCounter;
import dev.propolis.internal.exec.States;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The number of rows in each of some partitions. */
final class RowMetric implements Metric<RowCounter> {
  final Set<String> wanted = new HashSet<>();
  final Map<String, Long> counts = new HashMap<>();

  @Override
  public Kind kind() {
    return Kind.ROWS;
  }

  @Override
  public String signature() {
    return "";
  }

  @Override
  public List<Field> fields() {
    return List.of();
  }

  @Override
  public boolean covers(String partition) {
    return wanted.contains(partition);
  }

  @Override
  public States<RowCounter> states() {
    return States.of(RowCounter::new, 0);
  }

  @Override
  public boolean write(RowCounter state, long firstPosition, DataOutput out) throws IOException {
    out.writeLong(state.rows());
    return true;
  }

  @Override
  public Runnable read(String partition, DataInput in, long firstPosition) throws IOException {
    long rows = in.readLong();
    return () -> counts.put(partition, rows);
  }
}
