package dev.propolis.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimesTest {
  @Test
  void keepsTheYearMonthAndDayOfTheHybridCalendar() {
    GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    assertThat(
            IntStream.range(-760_000, -140_000)
                .filter(day -> Times.fromHybridDay(day) != sameLabel(hybrid, day))
                .limit(5))
        .isEmpty();
  }

  @Test
  void keepsTheTimeOfDay() {
    long lastJulianSecond = Times.FIRST_GREGORIAN_DAY * Times.SECONDS_PER_DAY - 1;
    assertThat(Instant.ofEpochSecond(Times.fromHybridSecond(lastJulianSecond)))
        .isEqualTo("1582-10-04T23:59:59Z");
    assertThat(Instant.ofEpochSecond(Times.fromHybridSecond(lastJulianSecond + 1)))
        .isEqualTo("1582-10-15T00:00:00Z");
  }

  private static long sameLabel(GregorianCalendar hybrid, long day) {
    hybrid.setTimeInMillis(day * 86_400_000);
    int year = hybrid.get(Calendar.YEAR);
    LocalDate month =
        LocalDate.of(
            hybrid.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
            hybrid.get(Calendar.MONTH) + 1,
            1);
    return month.toEpochDay() + hybrid.get(Calendar.DAY_OF_MONTH) - 1;
  }
}
