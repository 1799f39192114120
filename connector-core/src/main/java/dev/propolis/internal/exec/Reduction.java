package dev.propolis.internal.exec;

import java.io.Serializable;
import java.util.List;

/** A question about keys that each bucket answers for itself. Equal ones have equal answers. */
public interface Reduction<T extends Serializable> extends Serializable {
  T none();

  /** Whether the answer is {@link #none} wherever the first side has no records. */
  default boolean judgesOnlyFirstSide() {
    return false;
  }

  /** Is given one bucket of each side, and so all records of a key at once. */
  T judge(List<KeyBucket> sides);

  /** In any order. It may change and return the first. */
  T combine(T total, T part);
}
