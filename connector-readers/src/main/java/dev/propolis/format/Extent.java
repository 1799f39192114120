package dev.propolis.format;

import dev.propolis.convert.Times;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What a file's statistics promise about one column of one section. They may skip data, and never
 * supply a figure.
 *
 * @param min no value is below this; absent if unknown
 * @param max no value is above this; absent if unknown
 * @param mayHaveNulls false only if no row is NULL
 * @param mayHaveValues false only if every row is
 */
public record Extent(
    @Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues) {
  public static final Extent UNKNOWN = new Extent(null, null, true, true);

  private static final char REPLACEMENT_CHARACTER = 0xFFFD;

  // orc-core moves a bound among the ten days that the hybrid calendar lacks to the ten after.
  private static final long FIRST_SOUND_DAY = Times.FIRST_GREGORIAN_DAY + 10;

  /** The same with bounds, if they can be relied on. */
  public Extent between(@Nullable Object least, @Nullable Object greatest) {
    return isSound(least) && isSound(greatest)
        ? new Extent(least, greatest, mayHaveNulls, mayHaveValues)
        : this;
  }

  /** Text that was not UTF-8 has lost its place in the order. Old days depend on the calendar. */
  private static boolean isSound(@Nullable Object bound) {
    if (bound instanceof String text) {
      return text.indexOf(REPLACEMENT_CHARACTER) < 0;
    }
    return bound instanceof LocalDate day ? day.toEpochDay() >= FIRST_SOUND_DAY : bound != null;
  }
}
