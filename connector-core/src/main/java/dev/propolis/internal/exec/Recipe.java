package dev.propolis.internal.exec;

import java.io.Serializable;
import java.util.function.Supplier;

/** How another machine makes the same kind of state. */
public interface Recipe<A> extends Serializable {
  Supplier<A> follow(Workshop workshop);
}
