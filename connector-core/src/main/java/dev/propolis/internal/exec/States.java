package dev.propolis.internal.exec;

import dev.propolis.spi.Accumulator;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;

/**
 * A kind of state, and how to make an empty one.
 *
 * @param bytes roughly what one thread needs for it, or 0 if that is little
 */
public record States<A extends Accumulator<A>>(Supplier<A> newState, Recipe<A> recipe, long bytes) {
  /** Makes states from what can be sent along. */
  public interface Maker<A> extends Supplier<A>, Serializable {}

  public static <A extends Accumulator<A>> States<A> of(Maker<A> maker, long bytes) {
    return new States<>(maker, workshop -> maker, bytes);
  }

  /** States that each hold one of every kind, so that they share a pass. */
  public static States<Several> together(List<States<?>> kinds) {
    List<Recipe<? extends Accumulator<?>>> recipes =
        kinds.stream().<Recipe<? extends Accumulator<?>>>map(States::recipe).toList();
    return new States<>(
        () -> new Several(kinds.stream().map(kind -> kind.newState().get())),
        workshop -> {
          List<Supplier<? extends Accumulator<?>>> makers =
              recipes.stream()
                  .<Supplier<? extends Accumulator<?>>>map(recipe -> recipe.follow(workshop))
                  .toList();
          return () -> new Several(makers.stream().map(Supplier::get));
        },
        kinds.stream().mapToLong(States::bytes).sum());
  }
}
