package dev.propolis.internal.expr.function;

import dev.propolis.convert.ExactNumbers;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.type.HiveType;
import java.util.Optional;

/** Hive's rules for bringing values of several types to one. */
public final class Types {
  private static final int MIN_KEPT_SCALE = 6;

  private Types() {}

  /** The type in which {@code =} compares the two, if it does. */
  public static Optional<HiveType> compared(HiveType a, HiveType b) {
    if (a.equals(b)) {
      return Optional.of(a);
    }
    if (a.isExactNumber() && b.isExactNumber() && !(a.isInteger() && b.isInteger())) {
      int scale = Math.max(a.scale(), b.scale());
      return Optional.of(capped(Math.max(integerDigits(a), integerDigits(b)) + scale, scale));
    }
    if (a.isNumber() && b.isNumber()) {
      return Optional.of(wider(a, b));
    }
    if (a.isText() && b.isText()) {
      return Optional.of(HiveType.STRING);
    }
    if ((a.isNumber() && b.isText()) || (a.isText() && b.isNumber())) {
      return Optional.of(HiveType.DOUBLE);
    }
    if ((a.isTemporal() || a.isText()) && (b.isTemporal() || b.isText())) {
      return Optional.of(
          a.equals(HiveType.TIMESTAMP) || b.equals(HiveType.TIMESTAMP)
              ? HiveType.TIMESTAMP
              : HiveType.DATE);
    }
    return Optional.empty();
  }

  /** The type of a result that is one or the other, as in CASE. Text wins over all but booleans. */
  static Optional<HiveType> either(HiveType a, HiveType b) {
    if (a.equals(b)) {
      return Optional.of(a);
    }
    if (a.isText() && a.kind() == b.kind()) {
      return Optional.of(a.maxLength() > b.maxLength() ? a : b);
    }
    if (a.isText() != b.isText()) {
      return compared(a, b).map(comparable -> HiveType.STRING);
    }
    if (a.isExactNumber() && b.isExactNumber() && !(a.isInteger() && b.isInteger())) {
      int digits = Math.max(integerDigits(a), integerDigits(b));
      int scale = Math.min(Math.max(a.scale(), b.scale()), HiveType.MAX_PRECISION - digits);
      return Optional.of(HiveType.decimal(digits + scale, scale));
    }
    return compared(a, b);
  }

  /** Of two number types. Kinds are declared from the narrowest to the widest. */
  static HiveType wider(HiveType a, HiveType b) {
    return a.kind().compareTo(b.kind()) >= 0 ? a : b;
  }

  /** Beside a decimal, a constant integer counts with the digits that it has. */
  static HiveType besideDecimal(Value value) {
    return value.type().isInteger()
            && value.isConstant()
            && value.constantValue() instanceof Number number
        ? HiveType.decimal(ExactNumbers.toBigDecimal(number).precision(), 0)
        : value.type();
  }

  static int integerDigits(HiveType type) {
    return type.precision() - type.scale();
  }

  /** A decimal that gives up digits before the point if it has too many. */
  public static HiveType capped(int precision, int scale) {
    return HiveType.decimal(Math.max(1, Math.min(HiveType.MAX_PRECISION, precision)), scale);
  }

  /** A decimal that first gives up digits after the point, down to six. */
  static HiveType adjusted(int integerDigits, int scale) {
    int kept = Math.min(scale, Math.max(HiveType.MAX_PRECISION - integerDigits, MIN_KEPT_SCALE));
    return capped(integerDigits + kept, kept);
  }

  public static PropolisException mismatch(String message) {
    return new PropolisException(ErrorCode.TYPE_MISMATCH, message);
  }
}
