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
  private final int entriesBeforeNull;
  private final IdentityHashMap<UnaryOperator<FlatColumn>, Dictionary> mapped =
      new IdentityHashMap<>(2);
  private final IdentityHashMap<ValueTest, Optional<Answers>> tested = new IdentityHashMap<>(2);

  /**
   * What a test says of the entries.
   *
   * @param byId the {@link Truth} for each
   * @param alike how many, from the first on, have the same truth
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Answers(byte[] byId, int alike) {
    static Answers of(byte[] byId) {
      int alike = 0;
      while (alike < byId.length && byId[alike] == byId[0]) {
        alike++;
      }
      return new Answers(byId, alike);
    }
  }

  public Dictionary(FlatColumn entries) {
    this.entries = entries;
    int id = entries.mayHaveNulls() ? 0 : entries.size();
    while (id < entries.size() && !entries.isNull(id)) {
      id++;
    }
    this.entriesBeforeNull = id;
  }

  /** The values by id. NULL is an entry like any other, and entries may be equal. */
  public FlatColumn entries() {
    return entries;
  }

  int entriesBeforeNull() {
    return entriesBeforeNull;
  }

  Dictionary map(UnaryOperator<FlatColumn> function) {
    return mapped.computeIfAbsent(function, unused -> new Dictionary(function.apply(entries)));
  }

  /** Absent if the test fails on an entry, which matters only if a row still refers to it. */
  Optional<Answers> test(ValueTest test) {
    return tested.computeIfAbsent(
        test,
        unused -> {
          try {
            return Optional.of(Answers.of(entries.test(test)));
          } catch (RuntimeException e) {
            return Optional.empty();
          }
        });
  }
}
