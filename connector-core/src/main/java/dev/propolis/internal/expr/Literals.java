package dev.propolis.internal.expr;

import dev.propolis.convert.ExactNumbers;
import dev.propolis.convert.HiveText;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes the constants of an expression, with the types that Hive gives them. */
final class Literals {
  private Literals() {}

  /**
   * As in Hive, {@code 1.5} is a decimal, while {@code 1e3} and {@code 1.5D} are doubles. Null if
   * it is too large.
   */
  static Expr.@Nullable Literal number(String written) {
    String text = written.toLowerCase(Locale.ROOT);
    String digits = text.replaceFirst("(bd|[lsyd])$", "");
    String suffix = text.substring(digits.length());
    BigDecimal value = HiveText.parseNumber(digits);
    if (value == null) {
      return null;
    }
    if (suffix.equals("d") || (suffix.isEmpty() && digits.contains("e"))) {
      return new Expr.Literal(HiveType.DOUBLE, value.doubleValue());
    }
    List<HiveType> candidates =
        switch (suffix) {
          case "y" -> List.of(HiveType.TINYINT);
          case "s" -> List.of(HiveType.SMALLINT);
          case "l" -> List.of(HiveType.BIGINT);
          case "" -> List.of(HiveType.INT, HiveType.BIGINT);
          default -> List.of();
        };
    return new Expr.Literal(
        candidates.stream()
            .filter(type -> digits.matches("[+-]?\\d+") && ExactNumbers.fit(value, type) != null)
            .findFirst()
            .orElseGet(() -> decimalType(value)),
        value);
  }

  /**
   * Text from which a literal's value can be read in another type. A float keeps all its digits.
   */
  static String spelling(Object value) {
    return value instanceof Float single ? Double.toString(single.doubleValue()) : value.toString();
  }

  private static HiveType decimalType(BigDecimal value) {
    int scale = Math.max(0, value.stripTrailingZeros().scale());
    int precision = Math.max(scale, value.setScale(scale).precision());
    return precision <= HiveType.MAX_PRECISION
        ? HiveType.decimal(precision, scale)
        : HiveType.DOUBLE;
  }
}
