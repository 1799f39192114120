package dev.propolis.internal.rules;

import static java.util.stream.Collectors.joining;

import dev.propolis.internal.scan.CheckView;
import java.math.BigDecimal;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A range that includes its ends, of which one may be left out. */
record Span(@Nullable BigDecimal min, @Nullable BigDecimal max) {
  static Span of(CheckView check, String low, String high, Function<String, BigDecimal> read) {
    Span span =
        new Span(
            check.has(low) ? read.apply(low) : null, check.has(high) ? read.apply(high) : null);
    if (span.min == null && span.max == null) {
      throw check.invalid(
          "properties", check.rule() + " needs the property " + low + ", " + high + " or both.");
    }
    if (span.min != null && span.max != null && span.min.compareTo(span.max) > 0) {
      throw check.invalid(low, low + " is above " + high + ", so nothing could pass.");
    }
    return span;
  }

  boolean holds(Object figure) {
    return (min == null || Relation.GTE.holds(figure, min))
        && (max == null || Relation.LTE.holds(figure, max));
  }

  @Override
  public String toString() {
    return Stream.concat(
            Stream.ofNullable(min).map(end -> "at least " + end.toPlainString()),
            Stream.ofNullable(max).map(end -> "at most " + end.toPlainString()))
        .collect(joining(" and "));
  }
}
