package dev.propolis.internal.scan;

import dev.propolis.internal.exec.States;
import dev.propolis.spi.Rule;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A rule as a scan sees it. Unlike a host's own {@link Rule}, it may spill, and read other tables.
 *
 * @param takesFieldsTogether whether a pattern's fields go into one check, and not into one each
 * @param origin makes the same rule on another machine
 */
public record RuleType(
    String id,
    Set<String> properties,
    boolean takesFieldsTogether,
    Function<CheckView, Claim> bind,
    States.@Nullable Maker<RuleType> origin) {
  public static RuleType of(Rule rule) {
    return new RuleType(
        rule.id(),
        rule.properties(),
        false,
        check -> {
          check.neverLasts();
          return Claim.of(rule.bind(check), check);
        },
        () -> of(rule));
  }

  /** The properties are written with spaces between them. */
  public static RuleType of(String id, String properties, Function<CheckView, Claim> bind) {
    return new RuleType(
        id, properties.isEmpty() ? Set.of() : Set.of(properties.split(" ", -1)), false, bind, null);
  }

  public RuleType together() {
    return new RuleType(id, properties, true, bind, origin);
  }

  public RuleType madeBy(States.Maker<RuleType> maker) {
    return new RuleType(id, properties, takesFieldsTogether, bind, maker);
  }
}
