package dev.propolis.convert;

import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The ranges of the integer and decimal types. */
public final class ExactNumbers {
  private ExactNumbers() {}

  /** The value of an integer or decimal column as a {@code BigDecimal}. */
  public static BigDecimal toBigDecimal(Object value) {
    return value instanceof BigDecimal decimal
        ? decimal
        : BigDecimal.valueOf(((Number) value).longValue());
  }

  public static BigInteger maxUnscaled(HiveType type) {
    return switch (type.kind()) {
      case TINYINT -> BigInteger.valueOf(Byte.MAX_VALUE);
      case SMALLINT -> BigInteger.valueOf(Short.MAX_VALUE);
      case INT -> BigInteger.valueOf(Integer.MAX_VALUE);
      case BIGINT -> BigInteger.valueOf(Long.MAX_VALUE);
      default -> BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    };
  }

  public static BigInteger minUnscaled(HiveType type) {
    BigInteger mirrored = maxUnscaled(type).negate();
    return type.isInteger() ? mirrored.subtract(BigInteger.ONE) : mirrored;
  }

  /** Rounds half up to the type's scale. Null if the result is outside the type's range. */
  public static @Nullable BigDecimal fit(BigDecimal value, HiveType type) {
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    if (!type.isInteger()) {
      return rounded.precision() <= type.precision() ? rounded : null;
    }
    return rounded.unscaledValue().bitLength() <= maxUnscaled(type).bitLength() ? rounded : null;
  }
}
