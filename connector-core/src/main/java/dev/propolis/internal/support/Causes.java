package dev.propolis.internal.support;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks through an exception and its causes. */
public final class Causes {
  private Causes() {}

  private static Stream<Throwable> of(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }

  public static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
    return of(failure).filter(type::isInstance).map(type::cast).findFirst();
  }

  public static boolean has(Throwable failure, Class<? extends Throwable> type) {
    return find(failure, type).isPresent();
  }

  public static String deepestMessage(Throwable failure) {
    return String.valueOf(of(failure).reduce(failure, (outer, inner) -> inner).getMessage());
  }
}
