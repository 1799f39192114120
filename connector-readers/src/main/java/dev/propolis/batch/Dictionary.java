package dev.propolis.batch;

import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The entries that the batches of one stretch of a file refer to. Unlike a batch, a dictionary
 * never changes, so it remembers what has been worked out for its entries.
 */
public final class Dictionary {
  private final FlatColumn entries;
  private final IdentityHashMap<UnaryOperator<FlatColumn>, Dictionary> mapped =
      new IdentityHashMap<>(2);
  private final IdentityHashMap<ValueTest, Optional<byte[]>> tested = new IdentityHashMap<>(2);

  public Dictionary(FlatColumn entries) {
    this.entries = entries;
  }

  /** The values by id. NULL is an entry like any other, and entries may be equal. */
  public FlatColumn entries() {
    return entries;
  }

  Dictionary map(UnaryOperator<FlatColumn> function) {
    return mapped.computeIfAbsent(function, unused -> new Dictionary(function.apply(entries)));
  }

  /** Absent if the test fails on an entry, which matters only if a row still refers to it. */
  Optional<byte[]> test(ValueTest test) {
    return tested.computeIfAbsent(
        test,
        unused -> {
          try {
            return Optional.of(entries.test(test));
          } catch (RuntimeException e) {
            return Optional.empty();
          }
        });
  }
}
