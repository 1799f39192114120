package dev.propolis.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values from text as Hive's casts do. Null stands for text that is no value of the type. */
public final class HiveText {
  // The bounds keep absurd text, such as 1e999999999, from costing time and memory.
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][+-]?\\d{1,3})?");
  private static final Pattern INTEGER = Pattern.compile("([+-]?\\d{1,400})(\\.\\d*)?");

  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 1, 4, SignStyle.NORMAL)
          .appendPattern("-M-d[ H:m:s")
          .optionalStart()
          .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private HiveText() {}

  /** A value that {@code FlatColumn.of} takes for the type. */
  public static @Nullable Object parse(HiveType type, String text) {
    return switch (type.kind()) {
      case BOOLEAN -> parseBoolean(text);
      case TINYINT, SMALLINT, INT, BIGINT -> {
        Matcher integer = INTEGER.matcher(text.strip());
        yield integer.matches() ? ExactNumbers.fit(new BigDecimal(integer.group(1)), type) : null;
      }
      case DECIMAL -> {
        BigDecimal number = parseNumber(text);
        yield number == null ? null : ExactNumbers.fit(number, type);
      }
      case FLOAT, DOUBLE -> parseFloatingPoint(type, text);
      case STRING, VARCHAR, CHAR ->
          text.substring(
              0,
              text.offsetByCodePoints(
                  0, Math.min(type.maxLength(), text.codePointCount(0, text.length()))));
      case BINARY -> text.getBytes(UTF_8);
      case DATE -> {
        LocalDateTime time = parseTimestamp(text);
        yield time == null ? null : time.toLocalDate();
      }
      case TIMESTAMP -> parseTimestamp(text);
      case ARRAY, MAP, STRUCT, OTHER -> null;
    };
  }

  /** A number with all its digits. */
  public static @Nullable BigDecimal parseNumber(String text) {
    String stripped = text.strip();
    return DECIMAL.matcher(stripped).matches() ? new BigDecimal(stripped) : null;
  }

  private static @Nullable Boolean parseBoolean(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> Boolean.TRUE;
      case "false", "no", "off", "0" -> Boolean.FALSE;
      default -> null;
    };
  }

  private static @Nullable Object parseFloatingPoint(HiveType type, String text) {
    try {
      return type.kind() == HiveType.Kind.FLOAT
          ? (Object) Float.valueOf(text)
          : Double.valueOf(text);
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  private static @Nullable LocalDateTime parseTimestamp(String text) {
    String stripped = text.strip();
    try {
      if (stripped.indexOf('T') >= 0) {
        return LocalDateTime.parse(stripped);
      }
      TemporalAccessor parsed = TIMESTAMP.parse(stripped);
      return parsed.isSupported(ChronoField.HOUR_OF_DAY)
          ? LocalDateTime.from(parsed)
          : LocalDate.from(parsed).atStartOfDay();
    } catch (DateTimeException notATime) {
      return null;
    }
  }
}
