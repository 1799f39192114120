package dev.propolis.cli;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a length of time, such as {@code 90m} or {@code 1h30m}. */
final class TimeSpan implements CommandLine.ITypeConverter<Duration> {
  static final String EXPECTED = "a time such as 45s, 90m, 1h30m or 400d";

  private static final Pattern PART = Pattern.compile("(\\d{1,9}) ?(ms|[smhd]) ?");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms",
          ChronoUnit.MILLIS,
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS);

  @Override
  public Duration convert(String time) {
    Matcher parts = PART.matcher(time.strip().toLowerCase(Locale.ROOT));
    Duration sum =
        parts
            .results()
            .map(part -> Duration.of(Long.parseLong(part.group(1)), UNITS.get(part.group(2))))
            .reduce(Duration.ZERO, Duration::plus);
    if (sum.isZero() || !parts.replaceAll("").isEmpty()) {
      throw new CommandLine.TypeConversionException(
          "it takes " + EXPECTED + ", but is '" + time + "'");
    }
    return sum;
  }
}
