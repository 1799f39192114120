package dev.propolis.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.expr.Range;
import dev.propolis.internal.expr.ValueTests;
import dev.propolis.result.PlainValues;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules that keep a number within limits. They differ only in where the limits come from. */
record NumberRange(String id, Set<String> properties, Function<CheckContext, Limits> limits)
    implements Rule {
  static final Rule BETWEEN =
      new NumberRange(
          "between", Set.of("min", "max", "inclusive_min", "inclusive_max"), NumberRange::between);
  static final Rule MIN_VALUE =
      new NumberRange(
          "minValue",
          Set.of("value"),
          check -> new Limits(new Range.End(check.number("value"), true), null));
  static final Rule MAX_VALUE =
      new NumberRange(
          "maxValue",
          Set.of("value"),
          check -> new Limits(null, new Range.End(check.number("value"), true)));
  static final Rule NOT_NEGATIVE =
      new NumberRange(
          "notNegative", Set.of(), check -> new Limits(new Range.End(BigDecimal.ZERO, true), null));

  record Limits(Range.@Nullable End low, Range.@Nullable End high) {
    @Override
    public String toString() {
      StringJoiner words = new StringJoiner(" and ");
      if (low != null) {
        words.add((low.inclusive() ? "at least " : "above ") + PlainValues.of(low.value()));
      }
      if (high != null) {
        words.add((high.inclusive() ? "at most " : "below ") + PlainValues.of(high.value()));
      }
      return words.toString();
    }
  }

  private static Limits between(CheckContext check) {
    if (check.number("min").compareTo(check.number("max")) > 0) {
      throw check.invalid("min", "min is above max, so no value could pass.");
    }
    return new Limits(
        new Range.End(check.number("min"), check.flag("inclusive_min", true)),
        new Range.End(check.number("max"), check.flag("inclusive_max", true)));
  }

  @Override
  public Assertion bind(CheckContext check) {
    Field field = check.field(HiveType::isNumber, "a number");
    HiveType type = field.type();
    Limits given = limits.apply(check);
    // NaN sorts above infinity, and must fail even where there is no upper limit.
    Range.End high =
        given.high() == null && type.isFloatingPoint()
            ? new Range.End(Double.POSITIVE_INFINITY, true)
            : inType(type, given.high());
    return Assertion.eachValue(
        field, "be " + given, Range.of(type, inType(type, given.low()), high));
  }

  private static Range.@Nullable End inType(HiveType type, Range.@Nullable End end) {
    return end == null || type.isExactNumber()
        ? end
        : new Range.End(
            requireNonNull(ValueTests.constant(type, end.value().toString())), end.inclusive());
  }
}
