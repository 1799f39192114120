package dev.propolis.internal.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.convert.HiveText;
import dev.propolis.internal.exec.KeyDecoder;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.support.Fingerprints;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * A field's distribution stays near that of the oldest day of a window on which the check passed.
 */
final class Drift {
  private static final BigDecimal DEFAULT_MAX = new BigDecimal("0.1");
  private static final int DEFAULT_DAYS = 7;
  private static final int POINTS = 50;
  private static final int LONGEST_NAME = 100;
  // Numbers are counted in bins that are under 1% wide, and are the same in every partition and
  // run.
  private static final long BIN = -1L << 45;
  private static final UnaryOperator<FlatColumn> TO_BINS = Drift::bins;

  private Drift() {}

  static Claim bind(CheckView check) {
    Field field =
        check.field(
            type -> type.isNumber() || type.isText() || type.equals(HiveType.BOOLEAN),
            "a number, a text or a boolean");
    Past past = Past.of(check, List.of(field));
    BigDecimal max = check.has("max") ? Tolerance.amount(check, "max") : DEFAULT_MAX;
    long days = HistoryRules.window(check, DEFAULT_DAYS);
    boolean isNumber = field.type().isNumber();
    Operand value = isNumber ? Operand.of(field).castTo(HiveType.DOUBLE) : Operand.of(field);
    RowKey key =
        new RowKey(
            Set.of(field),
            List.of(value.type()),
            batch ->
                List.of(isNumber ? value.evaluate(batch).map(TO_BINS) : value.evaluate(batch)));
    return Claim.whole(
        List.of(field),
        () -> new Tally(key, Conditions.not(Conditions.isNull(field))),
        tally -> {
          Map<String, Double> shares = new HashMap<>();
          tally.forEach((count, bytes, from, to) ->
              shares.merge(
                  nameOf(
                      check, field, requireNonNull(new KeyDecoder(bytes, from).next(value.type()))),
                  (double) count,
                  Double::sum));
          double total = shares.values().stream().mapToDouble(count -> count).sum();
          shares.replaceAll((name, count) -> count / total);
          if (shares.isEmpty()) {
            return Judgement.unasserted("There was no value to measure.");
          }
          Map<String, Double> figures = isNumber ? cumulated(shares) : commonest(shares);
          return past.days().tailMap(past.today().minusDays(days), true).values().stream()
              .filter(Past.Measurement::passed)
              .findFirst()
              .map(baseline -> {
                double distance =
                    isNumber
                        ? largestGap(shares, baseline.figures())
                        : shareMoved(shares, baseline.figures());
                boolean passed = distance <= max.doubleValue();
                return Judgement.of(
                    passed,
                    String.format(
                        Locale.ROOT,
                        "The distribution of %s is %.3f from that of %s%s.",
                        field.name(),
                        distance,
                        baseline.day(),
                        passed ? "" : ", but may be " + max.toPlainString()));
              })
              .orElseGet(() ->
                  Judgement.of(
                      true, "The distribution of " + field.name() + " is the new baseline."))
              .measuring(figures);
        });
  }

  private static FlatColumn bins(FlatColumn numbers) {
    double[] bins = new double[numbers.size()];
    Arrays.setAll(
        bins,
        row ->
            Double.longBitsToDouble(
                Double.doubleToLongBits(((DoubleColumn) numbers).values()[row]) & BIN));
    return new DoubleColumn(HiveType.DOUBLE, bins, bins.length, numbers.nulls());
  }

  private static String nameOf(CheckView check, Field field, Object value) {
    String name =
        value instanceof Double
            ? value.toString()
            : String.valueOf(check.table().masking().show(field, value));
    return name.length() <= LONGEST_NAME ? name : Fingerprints.hexOf(name);
  }

  private static NavigableMap<Double, Double> atOrBelow(Map<String, Double> shares) {
    NavigableMap<Double, Double> sums = new TreeMap<>();
    shares.forEach((bin, share) -> sums.put(Double.valueOf(bin), share));
    double sum = 0;
    for (Map.Entry<Double, Double> bin : sums.entrySet()) {
      sum += bin.getValue();
      bin.setValue(sum);
    }
    return sums;
  }

  /**
   * The share at or below each of some bins: those in which it passes another fiftieth, and just
   * before the large ones.
   */
  private static Map<String, Double> cumulated(Map<String, Double> shares) {
    Map<String, Double> points = new HashMap<>();
    double before = 0;
    for (Map.Entry<Double, Double> bin : atOrBelow(shares).entrySet()) {
      if (Math.floor(bin.getValue() * POINTS) > Math.floor(before * POINTS)) {
        points.put(bin.getKey().toString(), bin.getValue());
        // NaN sorts last and nothing before -Infinity, but nextDown leaves both as they are.
        if (bin.getValue() - before > 1.0 / POINTS && bin.getKey() != Double.NEGATIVE_INFINITY) {
          double below =
              bin.getKey().isNaN() ? Double.POSITIVE_INFINITY : Math.nextDown(bin.getKey());
          points.put(String.valueOf(below), before);
        }
      }
      before = bin.getValue();
    }
    return points;
  }

  /** The Kolmogorov-Smirnov distance, at the baseline's points. */
  private static double largestGap(Map<String, Double> shares, Map<String, Double> baseline) {
    NavigableMap<Double, Double> sums = atOrBelow(shares);
    return baseline.entrySet().stream()
        .mapToDouble(point ->
            HiveText.parse(HiveType.DOUBLE, point.getKey()) instanceof Double bin
                ? Math.abs(
                    Optional.ofNullable(sums.floorEntry(bin)).map(Map.Entry::getValue).orElse(0.0)
                        - point.getValue())
                : 1)
        .max()
        .orElse(0);
  }

  private static Map<String, Double> commonest(Map<String, Double> shares) {
    return shares.entrySet().stream()
        .sorted(
            Map.Entry.<String, Double>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(POINTS)
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** The total variation distance, with all that the baseline does not list as one more value. */
  private static double shareMoved(Map<String, Double> shares, Map<String, Double> baseline) {
    double[] changes =
        baseline.entrySet().stream()
            .mapToDouble(value -> shares.getOrDefault(value.getKey(), 0.0) - value.getValue())
            .toArray();
    return (Arrays.stream(changes).map(Math::abs).sum() + Math.abs(Arrays.stream(changes).sum()))
        / 2;
  }
}
