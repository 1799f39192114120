package dev.propolis.internal.expr.function;

import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.convert.ExactNumbers;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. */
final class NumberFunctions {
  /** Beyond this many places, rounding any double leaves it as it is, or gives zero. */
  private static final int MAX_PLACES = 400;

  private NumberFunctions() {}

  static void addTo(Functions table) {
    table.add(
        Functions.NEGATE, 1, 1, a -> signed(a.number(0), x -> -x, x -> -x, BigDecimal::negate));
    table.add(
        "abs", 1, 1, a -> signed(widened(a.number(0)), Math::abs, Math::abs, BigDecimal::abs));
    table.add("round", 1, 2, a -> round(a, RoundingMode.HALF_UP));
    table.add("bround", 1, 2, a -> round(a, RoundingMode.HALF_EVEN));
    table.add("floor", 1, 1, a -> whole(a.number(0), RoundingMode.FLOOR, Math::floor));
    table.add("ceil|ceiling", 1, 1, a -> whole(a.number(0), RoundingMode.CEILING, Math::ceil));
    table.add("sign", 1, 1, a -> sign(a.number(0)));
    table.add("sqrt(double) double", a -> a.real(0) < 0 ? null : Math.sqrt(a.real(0)));
    table.add("cbrt(double) double", a -> Math.cbrt(a.real(0)));
    table.add("pow|power(double, double) double", a -> Math.pow(a.real(0), a.real(1)));
    table.add("exp(double) double", a -> Math.exp(a.real(0)));
    table.add("ln(double) double", a -> log(a.real(0), 1));
    table.add("log10(double) double", a -> a.real(0) <= 0 ? null : Math.log10(a.real(0)));
    table.add("log2(double) double", a -> log(a.real(0), Math.log(2)));
    table.add(
        "log(double, double?) double",
        a ->
            a.size() == 1
                ? log(a.real(0), 1)
                : a.real(0) <= 1 ? null : log(a.real(1), Math.log(a.real(0))));
  }

  private static @Nullable Double log(double value, double logOfBase) {
    return value <= 0 ? null : Math.log(value) / logOfBase;
  }

  private static Value widened(Value number) {
    HiveType type = number.type();
    return number.castTo(
        type.isFloatingPoint() ? HiveType.DOUBLE : Types.wider(type, HiveType.INT));
  }

  /** A function that changes nothing but the sign. */
  private static Value signed(
      Value number,
      LongUnaryOperator ofLong,
      DoubleUnaryOperator ofDouble,
      UnaryOperator<BigDecimal> ofDecimal) {
    HiveType type = number.type();
    if (FlatColumn.Shape.of(type) == FlatColumn.Shape.WIDE) {
      return Row.map(type, List.of(number), a -> ofDecimal.apply(a.decimal(0)));
    }
    return Value.combined(
        type,
        List.of(number),
        columns -> {
          FlatColumn in = columns.get(0);
          if (in instanceof LongColumn longs) {
            long[] out = new long[in.size()];
            Arrays.setAll(out, row -> ofLong.applyAsLong(longs.values()[row]));
            return Arithmetic.wrapped(type, out, in.nulls());
          }
          double[] out = new double[in.size()];
          Arrays.setAll(out, row -> ofDouble.applyAsDouble(((DoubleColumn) in).values()[row]));
          return new DoubleColumn(type, out, out.length, in.nulls());
        });
  }

  private static Value sign(Value number) {
    return number.type().kind() == HiveType.Kind.DECIMAL
        ? Row.map(HiveType.INT, List.of(number), a -> a.decimal(0).signum())
        : Row.map(
            HiveType.DOUBLE,
            List.of(number.castTo(HiveType.DOUBLE)),
            a -> a.real(0) > 0 ? 1 : a.real(0) == 0 ? 0 : -1);
  }

  private static Value whole(Value number, RoundingMode mode, DoubleUnaryOperator ofDouble) {
    if (number.type().kind() == HiveType.Kind.DECIMAL) {
      HiveType type = Types.capped(Types.integerDigits(number.type()) + 1, 0);
      return Row.map(
          type, List.of(number), a -> ExactNumbers.fit(a.decimal(0).setScale(0, mode), type));
    }
    return Row.map(
        HiveType.BIGINT,
        List.of(number.castTo(HiveType.DOUBLE)),
        a -> (long) ofDouble.applyAsDouble(a.real(0)));
  }

  private static Value round(Arguments arguments, RoundingMode mode) {
    Value number = arguments.number(0);
    int places = arguments.size() == 1 ? 0 : places(arguments);
    HiveType from = number.type();
    if (from.isFloatingPoint()) {
      return Row.map(
          from,
          List.of(number),
          a -> {
            if (!Double.isFinite(a.real(0))) {
              return a.get(0);
            }
            BigDecimal rounded = BigDecimal.valueOf(a.real(0)).setScale(places, mode);
            return from.equals(HiveType.FLOAT) ? rounded.floatValue() : rounded.doubleValue();
          });
    }
    int scale = Math.max(0, Math.min(places, HiveType.MAX_PRECISION));
    HiveType type =
        from.isInteger()
            ? from
            : Types.capped(
                Types.integerDigits(from) + (places < from.scale() ? 1 : 0) + scale, scale);
    return Row.map(
        type, List.of(number), a -> ExactNumbers.fit(a.decimal(0).setScale(places, mode), type));
  }

  private static int places(Arguments arguments) {
    Value places = arguments.integer(1);
    if (!places.isConstant() || !(places.constantValue() instanceof Long count)) {
      throw arguments.refusal(1, "a constant number of places");
    }
    return (int) Math.max(-MAX_PLACES, Math.min(MAX_PLACES, count));
  }
}
