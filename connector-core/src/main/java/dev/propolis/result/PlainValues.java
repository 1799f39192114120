package dev.propolis.result;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells a table's values with nothing but what JSON has, and without losing a digit. */
public final class PlainValues {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private PlainValues() {}

  /**
   * A boolean or a string stays as it is, an integer becomes a {@code Long} (a sum too large for
   * one stays a {@code BigInteger}), and a finite float a {@code Double}. The rest become strings:
   * {@code NaN} and the infinities, decimals at their scale, dates, timestamps, and binary as hex.
   */
  public static @Nullable Object of(@Nullable Object value) {
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> spelled = new ArrayList<>();
      list.forEach(element -> spelled.add(of(element)));
      return Collections.unmodifiableList(spelled);
    }
    if (value instanceof Map<?, ?> map) {
      return ofEach(map);
    }
    if (value instanceof BigInteger integer && integer.bitLength() < Long.SIZE) {
      return integer.longValue();
    }
    if (value instanceof Float single) {
      // Through text, so that 0.1f does not become 0.10000000149011612.
      return of(Double.valueOf(single.toString()));
    }
    if (value instanceof Double number && !Double.isFinite(number)) {
      return number.toString();
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof LocalDate day) {
      return day.toString();
    }
    if (value instanceof LocalDateTime time) {
      return TIMESTAMP.format(time);
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  /** An unmodifiable copy in the same order, with each value spelled, and each key as text. */
  public static Map<String, @Nullable Object> ofEach(Map<?, ?> values) {
    Map<String, @Nullable Object> spelled = new LinkedHashMap<>();
    values.forEach((name, value) -> spelled.put(String.valueOf(of(name)), of(value)));
    return Collections.unmodifiableMap(spelled);
  }
}
