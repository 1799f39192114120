package dev.propolis.benchmarks;

import dev.propolis.result.PlainValues;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One question, put to both sides.
 *
 * @param ours runs Propolis, and gives its exact figures by name
 * @param sql the query for DuckDB, whose columns include those names
 */
record Contest(Supplier<Map<String, @Nullable Object>> ours, String sql) {
  private static final double TOLERANCE = 1e-9;

  static void requireAgreement(
      Map<String, @Nullable Object> ours, Map<String, @Nullable Object> theirs) {
    ours.forEach(
        (name, figure) -> {
          if (!agree(figure, theirs.get(name))) {
            throw new IllegalStateException(
                name + " is " + figure + ", but the other side says " + theirs.get(name));
          }
        });
  }

  private static boolean agree(@Nullable Object ours, @Nullable Object theirs) {
    if (ours instanceof Double number && theirs instanceof Number other) {
      return Math.abs(number - other.doubleValue()) <= TOLERANCE * Math.abs(number);
    }
    return String.valueOf(ours).equals(String.valueOf(PlainValues.of(theirs)));
  }
}
