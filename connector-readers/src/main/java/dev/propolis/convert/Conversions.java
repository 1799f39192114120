package dev.propolis.convert;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.WideColumn;
import dev.propolis.type.HiveType;
import dev.propolis.type.HiveType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Casts between scalar types. A value that does not fit its new type becomes NULL. */
public final class Conversions {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d+");

  private Conversions() {}

  /** The cast from one type to another, if there is one. */
  static Optional<UnaryOperator<FlatColumn>> find(HiveType from, HiveType to) {
    if (from.equals(to)) {
      return Optional.of(UnaryOperator.identity());
    }
    if (from.isExactNumber()
        && (to.kind() == Kind.DECIMAL || (from.isInteger() && to.isInteger()))) {
      return Optional.of(values -> rescale(values, to));
    }
    if (from.isNumber() && to.isFloatingPoint()) {
      return Optional.of(values -> toFloatingPoint(values, to));
    }
    if (isBytes(from) && isBytes(to)) {
      return Optional.of(values -> cut((BytesColumn) values, to));
    }
    if ((from.isInteger() || from.kind() == Kind.DATE) && to.isText()) {
      return Optional.of(
          values -> cut((BytesColumn) each(values, HiveType.STRING, Object::toString), to));
    }
    if (from.isText() && (to.isNumber() || to.isTemporal())) {
      return Optional.of(values -> each(values, to, text -> HiveText.parse(to, (String) text)));
    }
    if (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP) {
      return Optional.of(values -> Times.atMidnight((LongColumn) values));
    }
    return Optional.empty();
  }

  /** How Hive reads a file's type as a table's type, where that is known. ORC converts more. */
  public static Optional<UnaryOperator<FlatColumn>> evolution(
      HiveType file, HiveType table, boolean isOrc) {
    if (file.equals(table)
        || (file.isInteger() && (table.isNumber() || table.isText()))
        || (file.kind() == Kind.DECIMAL && table.kind() == Kind.DECIMAL)
        || (file.kind() == Kind.FLOAT && table.kind() == Kind.DOUBLE)
        || (isBytes(file) && isBytes(table))
        || (isOrc && file.kind() == Kind.DATE && table.kind() == Kind.TIMESTAMP)) {
      return find(file, table);
    }
    ValueCast cast = null;
    if (table.isInteger() && (file.isFloatingPoint() || (isOrc && file.kind() == Kind.DECIMAL))) {
      cast = number -> towardZero((Number) number, table);
    } else if (isOrc && table.isInteger() && file.kind() == Kind.STRING) {
      // Stricter than a cast: ORC allows neither blanks nor a fraction.
      cast =
          text ->
              WHOLE_NUMBER.matcher((String) text).matches()
                  ? HiveText.parse(table, (String) text)
                  : null;
    } else if (isOrc && table.kind() == Kind.DATE && file.kind() == Kind.TIMESTAMP) {
      cast = time -> ((LocalDateTime) time).toLocalDate();
    } else if (isOrc && table.isText() && file.kind() == Kind.BOOLEAN) {
      cast = flag -> HiveText.parse(table, (Boolean) flag ? "TRUE" : "FALSE");
    }
    return Optional.ofNullable(cast).map(known -> values -> each(values, table, known));
  }

  static @Nullable BigDecimal towardZero(Number number, HiveType to) {
    if (!Double.isFinite(number.doubleValue())) {
      return null;
    }
    BigDecimal exact =
        number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.doubleValue());
    return ExactNumbers.fit(exact.setScale(0, RoundingMode.DOWN), to);
  }

  private static boolean isBytes(HiveType type) {
    return type.isText() || type.kind() == Kind.BINARY;
  }

  private static FlatColumn rescale(FlatColumn values, HiveType to) {
    int addedDigits = to.scale() - values.type().scale();
    if (addedDigits == 0
        && values instanceof WideColumn wide
        && to.precision() >= wide.type().precision()) {
      return new WideColumn(to, wide.highs(), wide.lows(), wide.size(), wide.nulls());
    }
    if (addedDigits < 0
        || !(values instanceof LongColumn longs)
        || FlatColumn.Shape.of(to) != FlatColumn.Shape.LONG) {
      return each(values, to, value -> ExactNumbers.fit(ExactNumbers.toBigDecimal(value), to));
    }
    long factor = BigInteger.TEN.pow(addedDigits).longValueExact();
    LongColumn fitting =
        within(
            longs,
            to,
            ExactNumbers.minUnscaled(to).longValueExact() / factor,
            ExactNumbers.maxUnscaled(to).longValueExact() / factor);
    if (factor == 1) {
      return fitting;
    }
    long[] scaled = new long[longs.size()];
    for (int row = 0; row < scaled.length; row++) {
      scaled[row] = longs.values()[row] * factor;
    }
    return new LongColumn(to, scaled, scaled.length, fitting.nulls());
  }

  /** The same longs under another type, with NULL for those outside the range. */
  public static LongColumn within(LongColumn column, HiveType to, long min, long max) {
    long[] values = column.values();
    boolean[] nulls = column.nulls();
    boolean copied = false;
    for (int row = 0; row < column.size(); row++) {
      if (values[row] < min || values[row] > max) {
        if (nulls == null || !copied) {
          nulls = nulls == null ? new boolean[column.size()] : nulls.clone();
          copied = true;
        }
        nulls[row] = true;
      }
    }
    return new LongColumn(to, values, column.size(), nulls);
  }

  private static FlatColumn toFloatingPoint(FlatColumn values, HiveType to) {
    boolean single = to.kind() == Kind.FLOAT;
    if (values instanceof DoubleColumn doubles && !single) {
      return new DoubleColumn(to, doubles.values(), values.size(), values.nulls());
    }
    if (!(values instanceof LongColumn longs) || values.type().scale() > 0) {
      return each(
          values,
          to,
          value -> single ? ((Number) value).floatValue() : ((Number) value).doubleValue());
    }
    double[] converted = new double[values.size()];
    for (int row = 0; row < converted.length; row++) {
      converted[row] = single ? (float) longs.values()[row] : (double) longs.values()[row];
    }
    return new DoubleColumn(to, converted, converted.length, values.nulls());
  }

  private static FlatColumn cut(BytesColumn values, HiveType to) {
    int[] lengths = values.lengths();
    if (to.kind() == Kind.CHAR || to.kind() == Kind.VARCHAR) {
      lengths = Arrays.copyOf(lengths, values.size());
      for (int row = 0; row < lengths.length; row++) {
        int start = values.starts()[row];
        int length = prefixBytes(values.data(), start, lengths[row], to.maxLength());
        lengths[row] =
            to.kind() == Kind.CHAR
                ? BytesColumn.unpaddedLength(values.data(), start, length)
                : length;
      }
    }
    return new BytesColumn(
        to, values.data(), values.starts(), lengths, values.size(), values.nulls());
  }

  private static int prefixBytes(byte[] data, int start, int length, int codePoints) {
    if (length <= codePoints) {
      return length;
    }
    int seen = 0;
    for (int i = 0; i < length; i++) {
      if (BytesColumn.startsCodePoint(data[start + i]) && seen++ == codePoints) {
        return i;
      }
    }
    return length;
  }

  /** The general way, through Java objects, for casts that are rare on large data. */
  static FlatColumn each(FlatColumn values, HiveType to, ValueCast cast) {
    List<@Nullable Object> converted = new ArrayList<>(values.size());
    for (int row = 0; row < values.size(); row++) {
      converted.add(values.isNull(row) ? null : cast.apply(values.value(row)));
    }
    return FlatColumn.of(to, converted);
  }

  interface ValueCast {
    @Nullable Object apply(Object value);
  }
}
