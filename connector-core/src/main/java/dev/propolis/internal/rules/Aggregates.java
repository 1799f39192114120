package dev.propolis.internal.rules;

import dev.propolis.convert.ExactNumbers;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.KeyCounts;
import dev.propolis.internal.exec.RowCounter;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.exec.Several;
import dev.propolis.internal.expr.Aggregation;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.profile.Totals;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.scan.Reference;
import dev.propolis.result.PlainValues;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rule that compares two expressions over aggregates. Each call has a state of its own. */
final class Aggregates {
  private Aggregates() {}

  private static Several newState(Aggregation.Bound expression, CheckView check) {
    return new Several(expression.calls().stream().map(call -> newState(call, check)));
  }

  private static Accumulator<?> newState(Aggregation.Call call, CheckView check) {
    Operand argument = call.argument();
    if (argument == null) {
      return new RowCounter();
    }
    return call.distinct()
        ? new KeyCounts(RowKey.of(argument), check.scratch(), check.isGrouped())
        : new Totals(argument);
  }

  static Claim compare(CheckView check) {
    Relation relation = check.choice("comparison", Relation.class);
    Aggregation.Bound ours = check.aggregate("expression", check.schema());
    Reference reference = check.reference();
    Aggregation.Bound theirs = check.aggregate("ref_expression", reference.schema());
    if (!kindOf(ours.type()).equals(kindOf(theirs.type()))) {
      throw check.error(
          "ref_expression",
          ErrorCode.TYPE_MISMATCH,
          "Cannot compare expression ("
              + ours.type()
              + ") with ref_expression ("
              + theirs.type()
              + ").");
    }
    Reference.Reading<Several> reading =
        check.reading(reference, fieldsOf(theirs, call -> true), () -> newState(theirs, check));
    Predicate<Aggregation.Call> reveals = call -> call.function() != Aggregation.Function.COUNT;
    return Claim.of(
        Claim.Kind.WHOLE,
        fieldsOf(ours, call -> true),
        "",
        () -> {
          Object right = valueOf(theirs, reading.read().state());
          return new Claim.Evaluation<Several>(
              () -> newState(ours, check),
              state -> {
                Object left = valueOf(ours, state);
                if (left == null || right == null) {
                  return Judgement.unasserted(
                      check.text(left == null ? "expression" : "ref_expression").strip()
                          + " is NULL.");
                }
                boolean passed = relation.holds(left, right);
                return Judgement.of(
                    passed,
                    check.text("expression").strip()
                        + " is "
                        + check.table().masking().showFigure(fieldsOf(ours, reveals), left)
                        + (passed ? ", which is " : ", but must be ")
                        + relation.words
                        + " "
                        + check.text("ref_expression").strip()
                        + " of "
                        + reference
                        + ": "
                        + reference.showFigure(fieldsOf(theirs, reveals), right)
                        + ".");
              });
        });
  }

  private static String kindOf(HiveType type) {
    return type.isNumber()
        ? "number"
        : type.isTemporal() ? "time" : type.isText() ? "text" : type.toString();
  }

  private static List<Field> fieldsOf(
      Aggregation.Bound expression, Predicate<Aggregation.Call> wanted) {
    return expression.calls().stream()
        .filter(wanted)
        .flatMap(call -> Stream.ofNullable(call.argument()))
        .flatMap(argument -> argument.fields().stream())
        .distinct()
        .toList();
  }

  private static @Nullable Object figure(Aggregation.Call call, Totals totals) {
    return switch (call.function()) {
      case COUNT -> totals.count();
      case SUM -> totals.sum();
      case AVG -> totals.mean();
      case MIN -> totals.min();
      case MAX -> totals.max();
      case STDDEV_POP -> totals.stdDev(false);
      case STDDEV_SAMP -> totals.stdDev(true);
      case VAR_POP -> squared(totals.stdDev(false));
      case VAR_SAMP -> squared(totals.stdDev(true));
    };
  }

  private static @Nullable Double squared(@Nullable Double deviation) {
    return deviation == null ? null : deviation * deviation;
  }

  /** Where Hive would let a sum wrap around or turn NULL, the check is an error. */
  private static @Nullable Object fitted(@Nullable Object figure, HiveType type) {
    if (!(figure instanceof BigDecimal exact) || !type.isExactNumber()) {
      return figure;
    }
    return Optional.ofNullable(ExactNumbers.fit(exact, type))
        .orElseThrow(() ->
            new PropolisException(
                ErrorCode.RULE_FAILED,
                "An aggregate is too large for "
                    + type
                    + ". Cast its argument to a wider decimal, or to double."));
  }

  private static @Nullable Object valueOf(Aggregation.Bound expression, Several states) {
    List<@Nullable Object> results = new ArrayList<>();
    for (Aggregation.Call call : expression.calls()) {
      int index = results.size();
      if (call.argument() == null) {
        results.add(states.<RowCounter>get(index).rows());
      } else if (call.distinct()) {
        results.add(states.<KeyCounts>get(index).distinctCount());
      } else {
        results.add(fitted(figure(call, states.get(index)), call.type()));
      }
    }
    Object value = expression.evaluate(results);
    return value instanceof byte[] bytes ? PlainValues.of(bytes) : value;
  }
}
