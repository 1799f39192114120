package dev.propolis.internal.profile;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A count for each of some values, in an open-addressed table keyed by the values' hashes. */
final class ValueCounts {
  private static final int FIRST_SLOTS = 64;
  private static final int RANK_HASH_BITS = 24;

  /** A value and the rows counted for it. */
  record Entry(long hash, Key key, long count) {
    static final Comparator<Entry> MOST_FREQUENT_FIRST =
        Comparator.comparingLong(Entry::count).reversed().thenComparing(Entry::key);
  }

  // A slot is free while its count is 0. At most a quarter are used, so most probes end at once.
  private long[] hashes = new long[FIRST_SLOTS];
  private long[] counts = new long[FIRST_SLOTS];
  private Key[] keys = new Key[FIRST_SLOTS];
  private int size;

  int size() {
    return size;
  }

  /** The rows counted for a value, which are 0 if it is not in the table. */
  long count(long hash) {
    return counts[find(hash)];
  }

  /** Counts rows for a value if it is in the table, and says whether it is. */
  boolean increment(long hash, long rows) {
    int slot = find(hash);
    if (counts[slot] == 0) {
      return false;
    }
    counts[slot] += rows;
    return true;
  }

  void add(long hash, Key key, long rows) {
    if (increment(hash, rows)) {
      return;
    }
    if (++size > hashes.length / 4) {
      grow();
    }
    put(hash, key, rows);
  }

  private void put(long hash, Key key, long rows) {
    int slot = find(hash);
    hashes[slot] = hash;
    counts[slot] = rows;
    keys[slot] = key;
  }

  private int find(long hash) {
    int mask = hashes.length - 1;
    int slot = (int) hash & mask;
    while (hashes[slot] != hash && counts[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldHashes = hashes;
    long[] oldCounts = counts;
    Key[] oldKeys = keys;
    hashes = new long[4 * oldHashes.length];
    counts = new long[hashes.length];
    keys = new Key[hashes.length];
    for (int slot = 0; slot < oldHashes.length; slot++) {
      if (oldCounts[slot] != 0) {
        put(oldHashes[slot], oldKeys[slot], oldCounts[slot]);
      }
    }
  }

  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>(size);
    for (int slot = 0; slot < hashes.length; slot++) {
      if (counts[slot] != 0) {
        entries.add(new Entry(hashes[slot], keys[slot], counts[slot]));
      }
    }
    return entries;
  }

  void addAll(ValueCounts other) {
    other.entries().forEach(entry -> add(entry.hash(), entry.key(), entry.count()));
  }

  /** A table of about that many of the most frequent values. Hashes decide among equal counts. */
  ValueCounts mostFrequent(int limit) {
    long[] ranks = new long[size];
    for (int slot = 0, next = 0; slot < hashes.length; slot++) {
      if (counts[slot] != 0) {
        ranks[next++] = rank(slot);
      }
    }
    Arrays.sort(ranks);
    long least = size <= limit ? 0 : ranks[size - limit];
    ValueCounts kept = new ValueCounts();
    for (int slot = 0; slot < hashes.length; slot++) {
      if (counts[slot] != 0 && rank(slot) >= least) {
        kept.add(hashes[slot], keys[slot], counts[slot]);
      }
    }
    return kept;
  }

  /** The count, with some of the hash below it, in one long that sorts quickly. */
  private long rank(int slot) {
    return Math.min(counts[slot], Long.MAX_VALUE >>> RANK_HASH_BITS) << RANK_HASH_BITS
        | hashes[slot] >>> (Long.SIZE - RANK_HASH_BITS);
  }

  /** A hash is written only if it cannot be had from its key, because hashes do not compress. */
  void writeTo(DataOutput out) throws IOException {
    List<Entry> entries = entries();
    entries.sort(Comparator.comparing(Entry::key).thenComparingLong(Entry::hash));
    out.writeInt(entries.size());
    Key previous = Key.ZERO;
    for (Entry entry : entries) {
      entry.key().writeAfter(previous, out);
      VarLongs.write(out, entry.count());
      Hashes.write(entry.hash(), entry.key(), out);
      previous = entry.key();
    }
  }

  void readFrom(DataInput in) throws IOException {
    Key key = Key.ZERO;
    for (int left = in.readInt(); left > 0; left--) {
      key = Key.readAfter(key, in);
      long count = VarLongs.read(in);
      add(Hashes.read(key, in), key, count);
    }
  }
}
