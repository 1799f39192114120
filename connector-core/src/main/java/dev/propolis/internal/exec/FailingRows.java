package dev.propolis.internal.exec;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** How many rows failed, and where the first few are. Its size does not grow with the count. */
public final class FailingRows {
  /** Enough for a check's record anomalies, and for the records of its roll-up. */
  public static final int KEPT = 20;

  private final long[] first = new long[KEPT];
  private int kept;
  private long count;

  /** Rows may come in any order. */
  public void add(long position) {
    count++;
    keep(position);
  }

  private void keep(long position) {
    if (kept == KEPT && position > first[KEPT - 1]) {
      return;
    }
    kept = Math.min(kept + 1, KEPT);
    int at = kept - 1;
    for (; at > 0 && first[at - 1] > position; at--) {
      first[at] = first[at - 1];
    }
    first[at] = position;
  }

  public void merge(FailingRows other) {
    count += other.count;
    other.positions().forEach(this::keep);
  }

  public long count() {
    return count;
  }

  /** The lowest positions, rising. */
  public List<Long> positions() {
    return Arrays.stream(first, 0, kept).boxed().toList();
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(count);
    for (long position : positions()) {
      out.writeLong(position);
    }
  }

  public void readFrom(DataInput in) throws IOException {
    count = in.readLong();
    while (kept < Math.min(count, KEPT)) {
      first[kept++] = in.readLong();
    }
  }
}
