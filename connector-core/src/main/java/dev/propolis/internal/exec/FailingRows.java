package dev.propolis.internal.exec;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How many rows failed, and where the first few are. Its size does not grow with the count. */
public final class FailingRows {
  /** Enough for a check's record anomalies, and for the records of its roll-up. */
  public static final int KEPT = 20;

  private final long[] first = new long[KEPT];
  private final @Nullable ByteBuffer[] keys = new ByteBuffer[KEPT];
  private int kept;
  private long count;

  /** Rows may come in any order. */
  public void add(long position) {
    count++;
    keep(position, null);
  }

  /** Adds a row, and a copy of its key if the row is among the first. */
  void add(long position, byte[] bytes, int from, int to) {
    count++;
    if (isAmongFirst(position)) {
      keep(position, ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, to)));
    }
  }

  private boolean isAmongFirst(long position) {
    return kept < KEPT || position <= first[KEPT - 1];
  }

  private void keep(long position, @Nullable ByteBuffer key) {
    if (!isAmongFirst(position)) {
      return;
    }
    kept = Math.min(kept + 1, KEPT);
    int at = kept - 1;
    for (; at > 0 && first[at - 1] > position; at--) {
      first[at] = first[at - 1];
      keys[at] = keys[at - 1];
    }
    first[at] = position;
    keys[at] = key;
  }

  public void merge(FailingRows other) {
    count += other.count;
    for (int i = 0; i < other.kept; i++) {
      keep(other.first[i], other.keys[i]);
    }
  }

  public long count() {
    return count;
  }

  /** The lowest positions, rising. */
  public List<Long> positions() {
    return Arrays.stream(first, 0, kept).boxed().toList();
  }

  /** The keys of those rows, if a keyed rule found them. */
  public Set<ByteBuffer> keys() {
    return Arrays.stream(keys).filter(Objects::nonNull).collect(Collectors.toSet());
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
