package dev.propolis.testkit;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/**
 * Checks a caller's values against their types, and gives each type one Java class: Boolean, Long
 * for all integers, Float, Double, BigDecimal at the declared scale, String, byte[], LocalDate,
 * LocalDateTime, Map, and List for arrays and structs. Results share no mutable state with inputs.
 */
final class Values {
  private Values() {}

  static @Nullable Object convert(String column, TypeDescription type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    try {
      return convert(type, value);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new IllegalArgumentException(
          "Column " + column + " of type " + type + " cannot hold " + value + ": " + e.getMessage(),
          e);
    }
  }

  private static @Nullable Object convert(TypeDescription type, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (type.getCategory()) {
      case BOOLEAN -> as(Boolean.class, value);
      case BYTE -> integer(value, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> integer(value, Short.MIN_VALUE, Short.MAX_VALUE);
      case INT -> integer(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> integer(value, Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT -> singlePrecision(as(Number.class, value));
      case DOUBLE -> as(Number.class, value).doubleValue();
      case DECIMAL -> decimal(type, value);
      case STRING -> as(String.class, value);
      case VARCHAR -> boundedText(type, as(String.class, value));
      case CHAR -> boundedText(type, withoutPadding(as(String.class, value)));
      case BINARY -> as(byte[].class, value).clone();
      case DATE -> date(value);
      case TIMESTAMP -> timestamp(value);
      case LIST -> array(type.getChildren().get(0), as(List.class, value));
      case MAP -> map(type.getChildren(), as(Map.class, value));
      case STRUCT -> struct(type.getChildren(), as(List.class, value));
      default -> throw new IllegalArgumentException("fixtures cannot be written in this type");
    };
  }

  /** Spells a converted primitive as Hive does in text files and partition values. */
  static String text(Object value) {
    if (value instanceof LocalDateTime timestamp) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp).replace('T', ' ');
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  private static <T> T as(Class<T> expected, Object value) {
    if (!expected.isInstance(value)) {
      throw new IllegalArgumentException(
          "expected " + expected.getSimpleName() + ", not " + value.getClass().getSimpleName());
    }
    return expected.cast(value);
  }

  private static long integer(Object value, long min, long max) {
    long number =
        value instanceof Long || value instanceof Integer
            ? ((Number) value).longValue()
            : exact(as(Number.class, value)).longValueExact();
    if (number < min || number > max) {
      throw new IllegalArgumentException("out of range");
    }
    return number;
  }

  private static BigDecimal exact(Number number) {
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }

  private static float singlePrecision(Number number) {
    if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
      throw new IllegalArgumentException("out of range");
    }
    return number.floatValue();
  }

  private static BigDecimal decimal(TypeDescription type, Object value) {
    BigDecimal given =
        value instanceof String text ? new BigDecimal(text) : exact(as(Number.class, value));
    BigDecimal scaled = given.setScale(type.getScale(), RoundingMode.UNNECESSARY);
    if (scaled.precision() > type.getPrecision()) {
      throw new IllegalArgumentException("too many digits");
    }
    return scaled;
  }

  private static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private static String boundedText(TypeDescription type, String text) {
    if (text.codePointCount(0, text.length()) > type.getMaxLength()) {
      throw new IllegalArgumentException("too long");
    }
    return text;
  }

  private static LocalDate date(Object value) {
    LocalDate date =
        value instanceof String text ? LocalDate.parse(text) : as(LocalDate.class, value);
    requireHiveYear(date.getYear());
    return date;
  }

  private static LocalDateTime timestamp(Object value) {
    LocalDateTime timestamp =
        value instanceof String text
            ? LocalDateTime.parse(text.replace(' ', 'T'))
            : as(LocalDateTime.class, value);
    requireHiveYear(timestamp.getYear());
    return timestamp;
  }

  private static void requireHiveYear(int year) {
    if (year < 0 || year > 9999) {
      throw new IllegalArgumentException("Hive's years run from 0000 to 9999");
    }
  }

  private static List<?> array(TypeDescription elementType, List<?> elements) {
    List<@Nullable Object> converted = new ArrayList<>(elements.size());
    elements.forEach(element -> converted.add(convert(elementType, element)));
    return converted;
  }

  private static Map<?, ?> map(List<TypeDescription> keyAndValue, Map<?, ?> entries) {
    Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      Object key = convert(keyAndValue.get(0), entry.getKey());
      if (key == null) {
        throw new IllegalArgumentException("a map key cannot be null");
      }
      if (converted.containsKey(key)) {
        throw new IllegalArgumentException("two keys are both " + text(key));
      }
      converted.put(key, convert(keyAndValue.get(1), entry.getValue()));
    }
    return converted;
  }

  private static List<?> struct(List<TypeDescription> memberTypes, List<?> members) {
    if (members.size() != memberTypes.size()) {
      throw new IllegalArgumentException("the struct has " + memberTypes.size() + " members");
    }
    List<@Nullable Object> converted = new ArrayList<>(members.size());
    for (int i = 0; i < members.size(); i++) {
      converted.add(convert(memberTypes.get(i), members.get(i)));
    }
    return converted;
  }
}
