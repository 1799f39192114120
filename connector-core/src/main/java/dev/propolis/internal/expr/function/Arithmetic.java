package dev.propolis.internal.expr.function;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.convert.ExactNumbers;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators on numbers. Integers wrap around, and a decimal that overflows is NULL. */
enum Arithmetic {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%|mod"),
  POSITIVE_REMAINDER("pmod"),
  QUOTIENT(Functions.DIV);

  private final String names;

  Arithmetic(String names) {
    this.names = names;
  }

  static void addTo(Functions functions) {
    for (Arithmetic operator : values()) {
      functions.add(operator.names, 2, 2, operator::bind);
    }
  }

  private Value bind(Arguments arguments) {
    if (this == QUOTIENT) {
      return onPrimitives(HiveType.BIGINT, arguments.integer(0), arguments.integer(1));
    }
    Value left = side(arguments, 0);
    Value right = side(arguments, 1);
    HiveType wider = Types.wider(left.type(), right.type());
    if (wider.kind() == HiveType.Kind.DECIMAL) {
      return onDecimals(left, right);
    }
    HiveType type = this == DIVIDE ? HiveType.DOUBLE : wider;
    return onPrimitives(type, left.castTo(type), right.castTo(type));
  }

  /** A bare NULL takes the type of the other side. */
  private static Value side(Arguments arguments, int index) {
    return arguments.get(index).isVoid()
        ? Value.constant(arguments.number(1 - index).type(), null)
        : arguments.number(index);
  }

  private Value onPrimitives(HiveType type, Value left, Value right) {
    return Value.combined(
        type,
        List.of(left, right),
        sides ->
            type.isFloatingPoint()
                ? doubles(type, (DoubleColumn) sides.get(0), (DoubleColumn) sides.get(1))
                : longs(type, (LongColumn) sides.get(0), (LongColumn) sides.get(1)));
  }

  private Value onDecimals(Value left, Value right) {
    HiveType type = decimalType(Types.besideDecimal(left), Types.besideDecimal(right));
    // The result's type has room for all digits, so unscaled longs cannot overflow.
    if (FlatColumn.Shape.of(type) == FlatColumn.Shape.LONG) {
      if (this == ADD || this == SUBTRACT) {
        return onPrimitives(type, left.castTo(type), right.castTo(type));
      }
      if (this == MULTIPLY) {
        return onPrimitives(type, left, right);
      }
    }
    return Row.map(
        type,
        List.of(left, right),
        row ->
            divides() && row.decimal(1).signum() == 0
                ? null
                : ExactNumbers.fit(decimal(row.decimal(0), row.decimal(1), type.scale()), type));
  }

  private HiveType decimalType(HiveType a, HiveType b) {
    int left = Types.integerDigits(a);
    int right = Types.integerDigits(b);
    int scale = Math.max(a.scale(), b.scale());
    return switch (this) {
      case ADD, SUBTRACT -> Types.adjusted(Math.max(left, right) + 1, scale);
      case MULTIPLY -> Types.adjusted(left + right + 1, a.scale() + b.scale());
      case DIVIDE, QUOTIENT ->
          Types.adjusted(left + b.scale(), Math.max(6, a.scale() + b.precision() + 1));
      case REMAINDER -> Types.adjusted(Math.min(left, right), scale);
      case POSITIVE_REMAINDER -> Types.capped(Math.max(left, right) + scale, scale);
    };
  }

  private BigDecimal decimal(BigDecimal a, BigDecimal b, int scale) {
    return switch (this) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case DIVIDE, QUOTIENT -> a.divide(b, scale, RoundingMode.HALF_UP);
      case REMAINDER -> a.remainder(b);
      case POSITIVE_REMAINDER -> a.remainder(b).add(b).remainder(b);
    };
  }

  private boolean divides() {
    return this != ADD && this != SUBTRACT && this != MULTIPLY;
  }

  private FlatColumn longs(HiveType type, LongColumn left, LongColumn right) {
    long[] a = left.values();
    long[] b = right.values();
    long[] out = new long[left.size()];
    boolean[] nulls = eitherNull(left, right);
    switch (this) {
      case ADD -> {
        for (int row = 0; row < out.length; row++) {
          out[row] = a[row] + b[row];
        }
      }
      case SUBTRACT -> {
        for (int row = 0; row < out.length; row++) {
          out[row] = a[row] - b[row];
        }
      }
      case MULTIPLY -> {
        for (int row = 0; row < out.length; row++) {
          out[row] = a[row] * b[row];
        }
      }
      default -> {
        nulls = requireNonNullElse(nulls, new boolean[out.length]);
        for (int row = 0; row < out.length; row++) {
          nulls[row] |= b[row] == 0;
          out[row] = nulls[row] ? 0 : divided(a[row], b[row]);
        }
      }
    }
    return wrapped(type, out, nulls);
  }

  private long divided(long a, long b) {
    return this == QUOTIENT ? a / b : this == REMAINDER ? a % b : Math.floorMod(a, b);
  }

  /** Drops the bits for which a narrow integer has no room. */
  static LongColumn wrapped(HiveType type, long[] values, boolean @Nullable [] nulls) {
    int spare = type.isInteger() ? Long.SIZE - 1 - ExactNumbers.maxUnscaled(type).bitLength() : 0;
    for (int row = 0; spare > 0 && row < values.length; row++) {
      values[row] = values[row] << spare >> spare;
    }
    return new LongColumn(type, values, values.length, nulls);
  }

  private FlatColumn doubles(HiveType type, DoubleColumn left, DoubleColumn right) {
    double[] a = left.values();
    double[] b = right.values();
    double[] out = new double[left.size()];
    boolean[] nulls = eitherNull(left, right);
    boolean single = type.equals(HiveType.FLOAT);
    for (int row = 0; row < out.length; row++) {
      double result =
          switch (this) {
            case ADD -> a[row] + b[row];
            case SUBTRACT -> a[row] - b[row];
            case MULTIPLY -> a[row] * b[row];
            case DIVIDE, QUOTIENT -> a[row] / b[row];
            case REMAINDER -> a[row] % b[row];
            case POSITIVE_REMAINDER -> narrowed(a[row] % b[row] + b[row], single) % b[row];
          };
      out[row] = narrowed(result, single);
    }
    if (divides()) {
      nulls = requireNonNullElse(nulls, new boolean[out.length]);
      for (int row = 0; row < out.length; row++) {
        nulls[row] |= b[row] == 0;
      }
    }
    return new DoubleColumn(type, out, out.length, nulls);
  }

  private static double narrowed(double value, boolean single) {
    return single ? (float) value : value;
  }

  /** A new mask, unless no row is NULL. */
  private static boolean @Nullable [] eitherNull(FlatColumn left, FlatColumn right) {
    if (!left.mayHaveNulls() && !right.mayHaveNulls()) {
      return null;
    }
    boolean[] nulls = new boolean[left.size()];
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = left.isNull(row) || right.isNull(row);
    }
    return nulls;
  }
}
