package dev.propolis.internal.exec;

import dev.propolis.batch.Batch;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** How many rows failed, and where the first few are. Its size does not grow with the count. */
public final class FailingRows implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int kept;
  private final TreeMap<Long, EncodedKey> first = new TreeMap<>();
  // No row after this position can be among the first.
  private long last = Long.MAX_VALUE;
  private long count;

  public FailingRows(int kept) {
    this.kept = kept;
  }

  /** Rows may come in any order. */
  public void add(long position) {
    count++;
    keep(position, EncodedKey.EMPTY);
  }

  /** Adds a row, and a copy of its key if the row is among the first. */
  public void add(long position, byte[] bytes, int from, int to) {
    count++;
    if (position < last) {
      keep(position, new EncodedKey(bytes, from, to));
    }
  }

  /** Whether a row here could still be among the first. */
  boolean wouldKeep(long position) {
    return position < last;
  }

  /** Counts rows that are known not to be among the first. */
  void addUnkept(long rows) {
    count += rows;
  }

  /** Adds the rows of a batch that have this truth. */
  public void addWhere(Batch batch, byte[] truths, byte wanted) {
    // Most batches have none, which a comparison of whole arrays finds fastest.
    if (truths.length == 0
        || (truths[0] != wanted
            && Arrays.equals(truths, 1, truths.length, truths, 0, truths.length - 1))) {
      return;
    }
    int row = 0;
    for (; row < truths.length && batch.position(row) < last; row++) {
      if (truths[row] == wanted) {
        add(batch.position(row));
      }
    }
    int more = 0;
    for (; row < truths.length; row++) {
      more += ((truths[row] ^ wanted) - 1) >>> 31;
    }
    count += more;
  }

  private void keep(long position, EncodedKey key) {
    if (position < last) {
      first.put(position, key);
      if (first.size() > kept) {
        last = first.pollLastEntry().getKey();
      }
    }
  }

  /** Takes in other rows, and returns itself. */
  public FailingRows merge(FailingRows other) {
    count += other.count;
    other.first.forEach(this::keep);
    return this;
  }

  public long count() {
    return count;
  }

  /** The lowest positions, rising. */
  public List<Long> positions() {
    return List.copyOf(first.keySet());
  }

  public boolean keepsAnyFrom(long position) {
    return first.ceilingKey(position) != null;
  }

  /** The keys of those rows, if a keyed rule found them. */
  public Set<EncodedKey> keys() {
    return Set.copyOf(first.values());
  }

  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(count);
    out.writeInt(first.size());
    for (long position : first.keySet()) {
      out.writeLong(position);
    }
  }

  public void readFrom(DataInput in) throws IOException {
    count = in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      keep(in.readLong(), EncodedKey.EMPTY);
    }
  }

  /** Moves every position. */
  public void shift(long positions) {
    Map<Long, EncodedKey> before = new TreeMap<>(first);
    first.clear();
    last = Long.MAX_VALUE;
    before.forEach((position, key) -> first.put(position + positions, key));
  }
}
