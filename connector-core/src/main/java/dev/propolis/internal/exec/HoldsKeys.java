package dev.propolis.internal.exec;

import org.jspecify.annotations.Nullable;

/** A state with keys, which a cluster keeps apart from the rest, since they grow with the rows. */
public interface HoldsKeys {
  /** Is shown the parts of a state. */
  interface Visitor {
    /** The name is the same in all states that are merged with each other. */
    void exchange(String name, KeyExchange keys);

    /** A step that judges keys, and that may be tried again until it gets through. */
    default void judge(Runnable step) {}
  }

  void visitKeys(String name, Visitor visitor);

  /** Does nothing for a state without keys. */
  static void visit(@Nullable Object state, String name, Visitor visitor) {
    if (state instanceof HoldsKeys holder) {
      holder.visitKeys(name, visitor);
    }
  }
}
