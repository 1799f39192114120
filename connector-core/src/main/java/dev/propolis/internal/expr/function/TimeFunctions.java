package dev.propolis.internal.expr.function;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.convert.Times;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions of dates and timestamps. The time zone is UTC, and years run from 0 to 9999. */
public final class TimeFunctions {
  private static final int MAX_YEAR = 9_999;
  private static final double SECONDS_PER_MONTH = 31.0 * Times.SECONDS_PER_DAY;
  private static final String USUAL_FORMAT = "uuuu-MM-dd HH:mm:ss";
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  private TimeFunctions() {}

  static void addTo(Functions table) {
    table.add("year(date) int", a -> a.date(0).getYear());
    table.add("quarter(date) int", a -> a.date(0).get(IsoFields.QUARTER_OF_YEAR));
    table.add("month(date) int", a -> a.date(0).getMonthValue());
    table.add("day|dayofmonth(date) int", a -> a.date(0).getDayOfMonth());
    table.add("dayofweek(date) int", a -> a.date(0).getDayOfWeek().plus(1).getValue());
    table.add("weekofyear(date) int", a -> a.date(0).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    table.add("hour(timestamp) int", a -> a.time(0).getHour());
    table.add("minute(timestamp) int", a -> a.time(0).getMinute());
    table.add("second(timestamp) int", a -> a.time(0).get(ChronoField.SECOND_OF_MINUTE));
    table.add("to_date(date) date", a -> a.date(0));
    table.add("date_add(date, integer) date", a -> plus(a.date(0), a.integer(1), ChronoUnit.DAYS));
    table.add("date_sub(date, integer) date", a -> plus(a.date(0), -a.integer(1), ChronoUnit.DAYS));
    table.add("datediff(date, date) int", a -> (int) (a.whole(0) - a.whole(1)));
    table.add("add_months(date, integer) string", a -> addMonths(a.date(0), a.integer(1)));
    table.add(
        "months_between(timestamp, timestamp) double", a -> monthsBetween(a.time(0), a.time(1)));
    table.add("last_day(date) string", a -> lastDay(a.date(0)).toString());
    table.add("trunc(date, text) string", a -> truncate(a.date(0), a.text(1)));
    table.add("date_format", 2, 2, a -> format(a, a.time(0, HiveType.TIMESTAMP)));
    table.add("from_unixtime", 1, 2, TimeFunctions::fromUnixTime);
    table.add("unix_timestamp|to_unix_timestamp", 1, 2, TimeFunctions::unixTimestamp);
  }

  /** A date or timestamp plus or minus an interval. Only years and months leave a date a date. */
  public static Value shift(Value time, int sign, Value amount, ChronoUnit unit) {
    Arguments arguments = new Arguments("INTERVAL", List.of(time, amount));
    arguments.checked(0, "a date or a timestamp", HiveType::isTemporal);
    Value count =
        arguments
            .checked(1, "an integer", type -> type.isInteger() || type.isText())
            .castTo(HiveType.BIGINT);
    Value shifted =
        Row.map(
            HiveType.TIMESTAMP,
            List.of(time.castTo(HiveType.TIMESTAMP), count),
            a -> plus(a.time(0), sign * a.whole(1), unit));
    return unit.compareTo(ChronoUnit.MONTHS) >= 0 && !time.isVoid()
        ? shifted.castTo(time.type())
        : shifted;
  }

  private static @Nullable LocalDateTime plus(LocalDateTime time, long amount, ChronoUnit unit) {
    try {
      LocalDateTime sum = time.plus(amount, unit);
      return sum.getYear() < 0 || sum.getYear() > MAX_YEAR ? null : sum;
    } catch (DateTimeException | ArithmeticException outOfRange) {
      return null;
    }
  }

  private static @Nullable LocalDate plus(LocalDate day, long amount, ChronoUnit unit) {
    LocalDateTime sum = plus(day.atStartOfDay(), amount, unit);
    return sum == null ? null : sum.toLocalDate();
  }

  private static LocalDate lastDay(LocalDate day) {
    return day.withDayOfMonth(day.lengthOfMonth());
  }

  private static boolean endsMonth(LocalDate day) {
    return day.equals(lastDay(day));
  }

  private static @Nullable String addMonths(LocalDate day, int months) {
    LocalDate sum = plus(day, months, ChronoUnit.MONTHS);
    return sum == null ? null : (endsMonth(day) ? lastDay(sum) : sum).toString();
  }

  private static double monthsBetween(LocalDateTime end, LocalDateTime start) {
    double months =
        (double)
            (end.getLong(ChronoField.PROLEPTIC_MONTH) - start.getLong(ChronoField.PROLEPTIC_MONTH));
    int days = end.getDayOfMonth() - start.getDayOfMonth();
    if (days == 0 || (endsMonth(end.toLocalDate()) && endsMonth(start.toLocalDate()))) {
      return months;
    }
    long seconds =
        days * Times.SECONDS_PER_DAY
            + end.toLocalTime().toSecondOfDay()
            - start.toLocalTime().toSecondOfDay();
    return BigDecimal.valueOf(months + seconds / SECONDS_PER_MONTH)
        .setScale(8, RoundingMode.HALF_UP)
        .doubleValue();
  }

  private static @Nullable String truncate(LocalDate day, String unit) {
    return switch (unit) {
      case "MONTH", "MON", "MM" -> day.withDayOfMonth(1).toString();
      case "QUARTER", "Q" -> day.with(IsoFields.DAY_OF_QUARTER, 1).toString();
      case "YEAR", "YYYY", "YY" -> day.withDayOfYear(1).toString();
      default -> null;
    };
  }

  private static Arguments withFormat(Arguments arguments) {
    return arguments.size() > 1
        ? arguments
        : new Arguments(
            arguments.function(),
            List.of(arguments.get(0), Value.constant(HiveType.STRING, USUAL_FORMAT)));
  }

  private static Function<Row, DateTimeFormatter> formatter(Arguments arguments) {
    return Template.of(
        arguments,
        1,
        "date pattern",
        pattern ->
            new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.US));
  }

  private static Value format(Arguments arguments, Value time) {
    Function<Row, DateTimeFormatter> formatter = formatter(arguments);
    return Row.map(
        HiveType.STRING,
        List.of(time, arguments.text(1)),
        a -> {
          try {
            return formatter.apply(a).format(a.time(0).atZone(ZoneId.of("UTC")));
          } catch (DateTimeException doesNotFit) {
            return null;
          }
        });
  }

  private static Value fromUnixTime(Arguments arguments) {
    arguments.checked(0, "an int or a bigint", Set.of(HiveType.INT, HiveType.BIGINT)::contains);
    return format(
        withFormat(arguments),
        Row.map(
            HiveType.TIMESTAMP,
            List.of(arguments.integer(0)),
            a -> plus(EPOCH, a.whole(0), ChronoUnit.SECONDS)));
  }

  private static Value unixTimestamp(Arguments given) {
    if (!given.get(0).type().isText()) {
      return Row.map(
          HiveType.BIGINT,
          List.of(given.time(0, HiveType.TIMESTAMP)),
          a -> a.time(0).toEpochSecond(ZoneOffset.UTC));
    }
    Arguments arguments = withFormat(given);
    Function<Row, DateTimeFormatter> formatter = formatter(arguments);
    return Row.map(
        HiveType.BIGINT,
        arguments.each(arguments::text),
        a -> epochSecond(a.text(0), formatter.apply(a)));
  }

  private static @Nullable Long epochSecond(String text, DateTimeFormatter formatter) {
    try {
      TemporalAccessor parsed = formatter.parse(text);
      LocalTime time =
          requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
      ZoneId zone = requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC);
      return LocalDate.from(parsed).atTime(time).atZone(zone).toEpochSecond();
    } catch (DateTimeException notATime) {
      return null;
    }
  }
}
