package dev.propolis.batch;

import org.jspecify.annotations.Nullable;

/** Picks rows out of the arrays that columns are made of. */
final class Gather {
  private Gather() {}

  static boolean @Nullable [] select(boolean @Nullable [] mask, int[] rows, int count) {
    if (mask == null) {
      return null;
    }
    boolean[] selected = new boolean[count];
    boolean any = false;
    for (int i = 0; i < count; i++) {
      selected[i] = mask[rows[i]];
      any |= selected[i];
    }
    return any ? selected : null;
  }

  static int[] select(int[] values, int[] rows, int count) {
    int[] selected = new int[count];
    for (int i = 0; i < count; i++) {
      selected[i] = values[rows[i]];
    }
    return selected;
  }

  static long[] select(long[] values, int[] rows, int count) {
    long[] selected = new long[count];
    for (int i = 0; i < count; i++) {
      selected[i] = values[rows[i]];
    }
    return selected;
  }
}
