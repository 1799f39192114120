package dev.propolis.internal.privacy;

import java.util.stream.Stream;

/** A state that keeps some of the rows' values, which may forbid storing it. */
public interface HoldsValues {
  Stream<Object> values();
}
