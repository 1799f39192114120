package dev.propolis.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Condition;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.batch.Truth;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.type.HiveType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How far apart two values may be, and still count as equal.
 *
 * @param isAbsolute whether epsilon is an amount, and not a percentage of the value compared with
 */
record Tolerance(
    BigDecimal epsilon, boolean isAbsolute, Duration duration, boolean ignoresWhitespace)
    implements Serializable {
  static final String PROPERTIES = "numeric_comparator duration_comparator string_comparator";
  private static final Pattern WHITESPACE = Pattern.compile("(?U)\\s+");

  static Tolerance of(CheckView check) {
    check.requireOnly("numeric_comparator", List.of("epsilon", "as_absolute"));
    check.requireOnly("duration_comparator", List.of("millis"));
    check.requireOnly("string_comparator", List.of("ignore_whitespace"));
    return new Tolerance(
        check.has("numeric_comparator.epsilon")
            ? amount(check, "numeric_comparator.epsilon")
            : BigDecimal.ZERO,
        check.flag("numeric_comparator.as_absolute", true),
        Duration.ofMillis(
            check.has("duration_comparator.millis")
                ? check.count("duration_comparator.millis")
                : 0),
        check.flag("string_comparator.ignore_whitespace", false));
  }

  static BigDecimal amount(CheckView check, String property) {
    if (check.number(property).signum() < 0) {
      throw check.invalid(property, property + " cannot be negative.");
    }
    return check.number(property);
  }

  BigDecimal marginAround(BigDecimal reference) {
    return isAbsolute ? epsilon : reference.abs().multiply(epsilon).movePointLeft(2);
  }

  /** Whether values of this type need not be equal. */
  boolean loosens(HiveType type) {
    return type.isNumber()
        ? epsilon.signum() > 0
        : type.isTemporal() ? !duration.isZero() : type.isText() && ignoresWhitespace;
  }

  /** For two values of one kind, as columns give them. */
  boolean allows(Object value, Object reference) {
    if (value instanceof Number a && reference instanceof Number b) {
      if (!Double.isFinite(a.doubleValue()) || !Double.isFinite(b.doubleValue())) {
        return a.doubleValue() == b.doubleValue();
      }
      // By their digits, so that 1.1 is within 0.1 of 1.0 for doubles too.
      BigDecimal middle = new BigDecimal(b.toString());
      return new BigDecimal(a.toString()).subtract(middle).abs().compareTo(marginAround(middle))
          <= 0;
    }
    if (value instanceof String a && reference instanceof String b) {
      return ignoresWhitespace && squeezed(a).equals(squeezed(b));
    }
    return Formats.asTime(value)
        .flatMap(a ->
            Formats.asTime(reference)
                .map(b -> Duration.between(a, b).abs().compareTo(duration) <= 0))
        .orElse(false);
  }

  static String squeezed(String text) {
    return WHITESPACE.matcher(text).replaceAll(" ").strip();
  }

  /** The condition, but also true where two operands are close. */
  Condition orClose(Condition strict, Operand value, Operand reference) {
    return !loosens(value.type())
        ? strict
        : Conditions.of(
            strict.fields(),
            batch -> {
              byte[] truths = strict.evaluate(batch);
              ScalarColumn values = value.evaluate(batch);
              ScalarColumn references = reference.evaluate(batch);
              for (int row = 0; row < truths.length; row++) {
                if (truths[row] == Truth.FALSE) {
                  truths[row] =
                      Truth.of(
                          allows(
                              requireNonNull(values.get(row)),
                              requireNonNull(references.get(row))));
                }
              }
              return truths;
            });
  }
}
