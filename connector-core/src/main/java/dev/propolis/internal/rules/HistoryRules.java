package dev.propolis.internal.rules;

import dev.propolis.internal.exec.EncodedKey;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.RowCounter;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.profile.Totals;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.internal.source.FileTable;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** The rules that hold a figure against its own past, or against the clock. */
final class HistoryRules {
  static final List<RuleType> ALL =
      List.of(
          RuleType.of("metric", "comparison min max last_value", HistoryRules::metric),
          RuleType.of(
                  "volumetric",
                  "comparison min max window_size window_sum",
                  HistoryRules::volumetric)
              .together(),
          RuleType.of("freshness", "value", HistoryRules::freshness).together(),
          RuleType.of(
              "metricAnomaly", "metric deviations seasonality", HistoryRules::metricAnomaly),
          RuleType.of("distributionDrift", "max window_size", Drift::bind));

  private static final int DEFAULT_DEVIATIONS = 5;

  private HistoryRules() {}

  private enum Change {
    ABSOLUTE_VALUE,
    ABSOLUTE_CHANGE,
    PERCENTAGE_CHANGE
  }

  private enum Figure {
    ROW_COUNT,
    NULL_RATIO,
    MEAN,
    SUM,
    MIN,
    MAX
  }

  private enum Seasonality {
    WEEKLY,
    NONE
  }

  /** Judges a figure. It is kept for later runs, unless it is not finite or would be masked. */
  private static Judgement measured(
      CheckView check,
      List<Field> revealing,
      @Nullable Object figure,
      DoubleFunction<Judgement.Verdict> judge) {
    if (!(figure instanceof Number number)) {
      return Judgement.unasserted("There was no value to measure.");
    }
    if (!Double.isFinite(number.doubleValue())) {
      return Judgement.of(false, "The figure is " + number + ".");
    }
    Judgement.Verdict verdict = judge.apply(number.doubleValue());
    boolean isSecret =
        check
            .table()
            .masking()
            .showFigure(revealing, brief(number.doubleValue()))
            .equals(Masking.MASKED);
    return isSecret
        ? Judgement.of(verdict.status(), "The figure is " + Masking.MASKED + ".")
        : verdict.measuring(Map.of(Past.VALUE, number.doubleValue()));
  }

  private static String brief(double number) {
    if (!Double.isFinite(number)) {
      return String.valueOf(number);
    }
    BigDecimal exact = BigDecimal.valueOf(number);
    return (Math.abs(number) >= 1
            ? exact.setScale(3, RoundingMode.HALF_UP)
            : exact.round(new MathContext(4)))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static DoubleFunction<Judgement.Verdict> limits(
      CheckView check,
      String name,
      List<Field> revealing,
      BiFunction<Past, Double, Optional<Double>> before) {
    Change change =
        check.has("comparison") ? check.choice("comparison", Change.class) : Change.ABSOLUTE_VALUE;
    Span span = Span.of(check, "min", "max", check::number);
    Past past = change == Change.ABSOLUTE_VALUE ? null : Past.of(check, revealing);
    return value -> {
      String found = "The " + name + " is " + brief(value);
      if (past == null) {
        return Judgement.of(
            span.holds(value), found + (span.holds(value) ? "." : ", but must be " + span + "."));
      }
      return before
          .apply(past, value)
          .map(previous -> {
            double moved =
                value == previous || change == Change.ABSOLUTE_CHANGE
                    ? value - previous
                    : 100 * (value - previous) / Math.abs(previous);
            return Judgement.of(
                span.holds(moved),
                found
                    + " after "
                    + brief(previous)
                    + ", a change of "
                    + brief(moved)
                    + (change == Change.PERCENTAGE_CHANGE ? "%" : "")
                    + (span.holds(moved) ? "." : ", which must be " + span + "."));
          })
          .orElseGet(() -> Judgement.of(true, found + ". This is its first measurement."));
    };
  }

  private static Claim metric(CheckView check) {
    Field field = check.field(HiveType::isNumber, "a number");
    Optional<Double> given =
        Optional.of("last_value")
            .filter(check::has)
            .map(property -> check.number(property).doubleValue());
    DoubleFunction<Judgement.Verdict> judge =
        limits(
            check,
            "mean of " + field.name(),
            List.of(field),
            (past, value) ->
                past.runs().stream()
                    // Running again on the same day, with nothing changed, must not clear the
                    // alarm.
                    .filter(run ->
                        run.figures().containsKey(Past.VALUE)
                            && !(run.day().equals(past.today()) && run.value() == value))
                    .map(Past.Measurement::value)
                    .reduce((earlier, later) -> later)
                    .or(() -> given));
    return Claim.whole(
        List.of(field),
        () -> new Totals(Operand.of(field)),
        totals -> measured(check, List.of(field), totals.mean(), judge));
  }

  private static Claim volumetric(CheckView check) {
    long days = window(check, 1);
    Optional<Double> given =
        Optional.of("window_sum")
            .filter(check::has)
            .map(property -> check.number(property).doubleValue() / (double) days);
    DoubleFunction<Judgement.Verdict> judge =
        limits(
            check,
            "row count",
            List.of(),
            (past, value) -> {
              OptionalDouble mean =
                  past.dailyValues().descendingMap().values().stream()
                      .limit(days)
                      .mapToDouble(count -> count)
                      .average();
              return mean.isPresent() ? Optional.of(mean.getAsDouble()) : given;
            });
    return Claim.whole(
        List.of(), RowCounter::new, counter -> measured(check, List.of(), counter.rows(), judge));
  }

  static long window(CheckView check, long fallback) {
    long days = check.has("window_size") ? check.count("window_size") : fallback;
    if (days < 1 || days > 36_500) {
      throw check.invalid("window_size", "window_size is a number of days from 1 to 36,500.");
    }
    return days;
  }

  private static Claim freshness(CheckView check) {
    Duration oldest = Duration.ofMillis(check.count("value"));
    Pass pass = check.table().pass();
    return Claim.of(
        Claim.Kind.SCHEMA,
        List.of(),
        "",
        () ->
            new Claim.Evaluation<RowCounter>(
                RowCounter::new,
                none -> {
                  Optional<Instant> written =
                      pass.table() instanceof FileTable
                          ? pass.list(pass.where()).lastModified()
                          : Optional.empty();
                  return written
                      .map(time -> Duration.between(time, Instant.now()))
                      .map(age ->
                          Judgement.of(
                              age.compareTo(oldest) <= 0,
                              "The last file was written at "
                                  + written.orElseThrow().truncatedTo(ChronoUnit.SECONDS)
                                  + (age.compareTo(oldest) <= 0
                                      ? "."
                                      : ", more than "
                                          + oldest.toString().substring(2).toLowerCase(Locale.ROOT)
                                          + " ago.")))
                      .orElse(Judgement.unasserted("The table has no file whose time is known."));
                }));
  }

  private static Claim metricAnomaly(CheckView check) {
    Figure figure =
        check.has("metric")
            ? check.choice("metric", Figure.class)
            : check.namesFields() ? Figure.MEAN : Figure.ROW_COUNT;
    List<Field> fields =
        figure == Figure.ROW_COUNT
            ? List.of()
            : List.of(
                check.field(
                    type -> figure == Figure.NULL_RATIO ? type.isScalar() : type.isNumber(),
                    "a number"));
    List<Field> revealing = figure == Figure.NULL_RATIO ? List.of() : fields;
    Past past = Past.of(check, revealing);
    double deviations =
        check.has("deviations")
            ? Tolerance.amount(check, "deviations").doubleValue()
            : DEFAULT_DEVIATIONS;
    int period =
        check.has("seasonality")
                && check.choice("seasonality", Seasonality.class) == Seasonality.NONE
            ? 1
            : 7;
    String name =
        figure.name().toLowerCase(Locale.ROOT).replace('_', ' ')
            + (fields.isEmpty() ? "" : " of " + fields.get(0).name());
    DoubleFunction<Judgement.Verdict> judge =
        value ->
            new Forecast(past.dailyValues(), period)
                .rangeOn(past.today(), deviations)
                .map(range -> {
                  boolean passed = value >= range.low() && value <= range.high();
                  return Judgement.of(
                      passed,
                      "The "
                          + name
                          + " is "
                          + brief(value)
                          + (passed ? ", and " : ", but ")
                          + brief(range.low())
                          + " to "
                          + brief(range.high())
                          + " was expected.");
                })
                .orElseGet(() ->
                    Judgement.of(
                        true,
                        "The "
                            + name
                            + " is "
                            + brief(value)
                            + ". There is too little history yet to expect anything."));
    if (figure == Figure.ROW_COUNT) {
      return Claim.whole(
          fields, RowCounter::new, counter -> measured(check, revealing, counter.rows(), judge));
    }
    if (figure == Figure.NULL_RATIO) {
      return Claim.whole(
          fields,
          () -> new Tally(RowKey.of(List.of()), Conditions.isNull(fields.get(0))),
          nulls ->
              measured(
                  check,
                  revealing,
                  nulls.rows() == 0
                      ? null
                      : (double) nulls.count(EncodedKey.EMPTY) / (double) nulls.rows(),
                  judge));
    }
    return Claim.whole(
        fields,
        () -> new Totals(Operand.of(fields.get(0))),
        totals ->
            measured(
                check,
                revealing,
                switch (figure) {
                  case SUM -> totals.sum();
                  case MIN -> totals.min();
                  case MAX -> totals.max();
                  default -> totals.mean();
                },
                judge));
  }
}
