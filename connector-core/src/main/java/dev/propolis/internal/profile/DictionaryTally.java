package dev.propolis.internal.profile;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Dictionary;
import dev.propolis.batch.DictionaryColumn;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the ids of a dictionary, and hands on its used entries when another one begins. */
final class DictionaryTally {
  private final Consumer<Weighted> sink;
  private @Nullable Dictionary dictionary;
  private int[] counts = new int[0];
  private int rows;

  DictionaryTally(Consumer<Weighted> sink) {
    this.sink = sink;
  }

  void add(DictionaryColumn column) {
    int size = column.size();
    if (column.dictionary() != dictionary || rows > Integer.MAX_VALUE - size) {
      finish();
      dictionary = column.dictionary();
      counts = new int[dictionary.entries().size()];
    }
    int[] ids = column.ids();
    int[] byId = counts;
    for (int row = 0; row < size; row++) {
      byId[ids[row]]++;
    }
    rows += size;
  }

  void finish() {
    if (dictionary == null) {
      return;
    }
    int[] used = new int[Math.min(counts.length, Batch.MAX_ROWS)];
    int[] weights = new int[used.length];
    for (int id = 0; id < counts.length; ) {
      int size = 0;
      long total = 0;
      for (; id < counts.length && size < used.length; id++) {
        used[size] = id;
        weights[size] = counts[id];
        total += counts[id];
        size += counts[id] > 0 ? 1 : 0;
      }
      sink.accept(new Weighted(dictionary.entries().select(used, size), weights, total));
    }
    dictionary = null;
    counts = new int[0];
    rows = 0;
  }
}
