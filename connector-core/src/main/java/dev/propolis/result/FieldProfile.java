package dev.propolis.result;

import static java.util.Objects.requireNonNull;

import dev.propolis.type.HiveType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one field holds. A figure is null where the type has none, or no value went into it.
 *
 * @param name the field
 * @param type its Hive type
 * @param nullCount rows that are NULL
 * @param nanCount rows that are NaN, which count only here, as a distinct value and as a top value
 * @param infiniteCount infinite rows, which stay out of the sum, mean, deviation and quartiles
 * @param distinctCount different values, NULL aside
 * @param distinctIsExact whether the distinct count, quartiles, top values, histogram and patterns
 *     are exact
 * @param min the least value
 * @param max the greatest value
 * @param boundsAreTruncated whether {@code min} or {@code max} is only the start of a long value
 * @param sum the total of a number field, which is exact for integers and decimals
 * @param mean the mean of a number field
 * @param stdDev the sample standard deviation, which needs two values
 * @param minLength the fewest code points of a text, bytes of a binary value, or elements of an
 *     array or map
 * @param maxLength the most
 * @param meanLength the mean
 * @param q1 the least number or time that has a quarter of the values at or below it
 * @param median likewise for half
 * @param q3 likewise for three quarters
 * @param topValues the most frequent values, with the least value first among equal counts
 * @param skewness the population's, of a number field that varies
 * @param kurtosis the population's, less 3
 * @param entropy of the values, in nats; absent unless {@code distinctIsExact}
 * @param uniqueRatio the share of the different values that occur once; absent unless {@code
 *     distinctIsExact}
 * @param histogram each value if there are at most 50, or else up to 20 ranges of numbers or times
 * @param patterns the commonest forms of a text
 * @param label what nine in ten of a text field's values are
 * @param masked whether any value or figure was masked or withheld
 */
public record FieldProfile(
    String name,
    HiveType type,
    long nullCount,
    long nanCount,
    long infiniteCount,
    @Nullable Long distinctCount,
    boolean distinctIsExact,
    @Nullable Object min,
    @Nullable Object max,
    boolean boundsAreTruncated,
    @Nullable Object sum,
    @Nullable Double mean,
    @Nullable Double stdDev,
    @Nullable Integer minLength,
    @Nullable Integer maxLength,
    @Nullable Double meanLength,
    @Nullable Object q1,
    @Nullable Object median,
    @Nullable Object q3,
    List<TopValue> topValues,
    @Nullable Double skewness,
    @Nullable Double kurtosis,
    @Nullable Double entropy,
    @Nullable Double uniqueRatio,
    List<Bucket> histogram,
    List<TextPattern> patterns,
    @Nullable Label label,
    boolean masked) {
  public FieldProfile {
    min = PlainValues.of(min);
    max = PlainValues.of(max);
    sum = PlainValues.of(sum);
    q1 = PlainValues.of(q1);
    median = PlainValues.of(median);
    q3 = PlainValues.of(q3);
    topValues = List.copyOf(topValues);
    histogram = List.copyOf(histogram);
    patterns = List.copyOf(patterns);
  }

  /**
   * A frequent value.
   *
   * @param value the value
   * @param count the rows that hold it; a lower bound unless {@code distinctIsExact}
   * @param truncated whether {@code value} is only the start of a long value
   */
  public record TopValue(Object value, long count, boolean truncated) {
    public TopValue {
      value = requireNonNull(PlainValues.of(value));
    }
  }

  /**
   * A bar of a histogram.
   *
   * @param value the value, or the start of a range
   * @param upper the end of a range, which only the last range includes; absent for a single value
   * @param ratio the share of the histogram's rows
   */
  public record Bucket(Object value, @Nullable Object upper, long count, double ratio) {
    public Bucket {
      value = requireNonNull(PlainValues.of(value));
      upper = PlainValues.of(upper);
    }
  }

  /**
   * A form of text.
   *
   * @param pattern with 9 for a digit, A for a capital, a for another letter, and ? for a sign
   *     outside ASCII
   * @param share of the values that are not NULL
   */
  public record TextPattern(String pattern, double share) {}
}
