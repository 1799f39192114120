package dev.propolis.inference;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** What goes wrong in pipelines. Each is planted in one row of a day, unless it says otherwise. */
enum Fault {
  MISSING,
  NEGATIVE,
  THOUSANDFOLD,
  CENTS_IN_ALL_ROWS,
  UNKNOWN_CATEGORY,
  OTHER_CASE,
  PLACEHOLDER,
  BLANK,
  CUT_SHORT,
  REPEATED_KEY,
  FUTURE,
  YEAR_1900;

  private static final int ROW = 17;

  Object[] plant(Object[] row, int index, int column, List<Object[]> day) {
    Object[] faulty = row.clone();
    if (index == ROW || this == CENTS_IN_ALL_ROWS) {
      Object value =
          row[column] != null
              ? row[column]
              : day.stream()
                  .map(other -> other[column])
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElseThrow();
      faulty[column] =
          switch (this) {
            case MISSING -> null;
            case NEGATIVE -> times(value, -1).subtract(BigDecimal.ONE);
            case THOUSANDFOLD ->
                times(value, value instanceof Integer small && small < 6 ? 20 : 1_000);
            case CENTS_IN_ALL_ROWS -> times(value, 100);
            case UNKNOWN_CATEGORY -> "ZZZ";
            case OTHER_CASE ->
                value.toString().equals(value.toString().toUpperCase(Locale.ROOT))
                    ? value.toString().toLowerCase(Locale.ROOT)
                    : value.toString().toUpperCase(Locale.ROOT);
            case PLACEHOLDER -> "n/a";
            case BLANK -> "";
            case CUT_SHORT -> value.toString().substring(0, value.toString().length() / 3);
            case REPEATED_KEY -> day.get(0)[column];
            case FUTURE -> value instanceof LocalDate ? "2199-01-01" : "2199-01-01 00:00:00";
            case YEAR_1900 -> value instanceof LocalDate ? "1900-01-01" : "1900-01-01 00:00:00";
          };
    }
    return faulty;
  }

  private static BigDecimal times(Object number, int factor) {
    return new BigDecimal(number.toString()).multiply(BigDecimal.valueOf(factor));
  }
}
