package dev.propolis.internal.rules;

import dev.propolis.batch.Condition;
import dev.propolis.batch.ValueTest;
import dev.propolis.error.ErrorCode;
import dev.propolis.internal.expr.Comparison;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.expr.Range;
import dev.propolis.internal.expr.ValueTests;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.time.Duration;
import java.util.List;

/** The rules that compare a field with another value of its row. */
final class FieldRules {
  private static final String ORDERED =
      "field_name inclusive numeric_comparator duration_comparator";

  static final List<RuleType> ALL =
      List.of(
          RuleType.of(
              "equalToField", "field_name inclusive " + Tolerance.PROPERTIES, FieldRules::equal),
          RuleType.of(
              "greaterThanField",
              ORDERED,
              check ->
                  ordered(
                      check,
                      check.flag("inclusive", false)
                          ? Comparison.GREATER_OR_EQUAL
                          : Comparison.GREATER)),
          RuleType.of(
              "lessThanField",
              ORDERED,
              check ->
                  ordered(
                      check,
                      check.flag("inclusive", false) ? Comparison.LESS_OR_EQUAL : Comparison.LESS)),
          RuleType.of("predictedBy", "expression tolerance", FieldRules::predicted));

  private FieldRules() {}

  private static Field other(CheckView check) {
    String name = check.text("field_name");
    return check.at("field_name", () -> check.schema().readableField(name));
  }

  private static Claim equal(CheckView check) {
    List<Field> both = List.of(check.field(HiveType::isScalar, "a plain value"), other(check));
    Condition same =
        compare(
            check,
            "field_name",
            Comparison.EQUAL,
            both.get(0),
            Operand.of(both.get(1)),
            Tolerance.of(check));
    return check.eachRow(
        Conditions.any(List.of(Truths.isTrue(same), Conditions.all(Conditions.eachIsNull(both)))),
        both.get(0).name() + " must equal " + both.get(1).name());
  }

  private static Claim ordered(CheckView check, Comparison comparison) {
    Field field = check.field(type -> type.isNumber() || type.isTemporal(), "a number or a time");
    Field other = other(check);
    if (field.type().isNumber() ? !other.type().isNumber() : !other.type().isTemporal()) {
      throw check.error(
          "field_name",
          ErrorCode.TYPE_MISMATCH,
          "Cannot compare "
              + field.name()
              + " ("
              + field.type()
              + ") with "
              + other.name()
              + " ("
              + other.type()
              + ").");
    }
    String words =
        switch (comparison) {
          case GREATER -> "above";
          case GREATER_OR_EQUAL -> "at least";
          case LESS -> "below";
          default -> "at most";
        };
    return check.eachRow(
        compare(check, "field_name", comparison, field, Operand.of(other), Tolerance.of(check)),
        field.name() + " must be " + words + " " + other.name());
  }

  private static Claim predicted(CheckView check) {
    Field field = check.field(HiveType::isNumber, "a number");
    Operand prediction = check.value("expression");
    if (!prediction.type().isNumber()) {
      throw check.error(
          "expression",
          ErrorCode.TYPE_MISMATCH,
          "The expression must give a number, but gives " + prediction.type() + ".");
    }
    Tolerance tolerance =
        new Tolerance(Tolerance.amount(check, "tolerance"), true, Duration.ZERO, false);
    Condition close = compare(check, "expression", Comparison.EQUAL, field, prediction, tolerance);
    return check.eachRow(
        close,
        field.name()
            + " must be within "
            + check.text("tolerance")
            + " of "
            + check.text("expression").strip());
  }

  /** Unknown where either side is NULL, and otherwise false where either is NaN. */
  private static Condition compare(
      CheckView check,
      String property,
      Comparison comparison,
      Field field,
      Operand other,
      Tolerance tolerance) {
    Operand value = Operand.of(field);
    HiveType common = CommonTypes.of(check, property, value, other);
    Operand left = value.castTo(common);
    Operand right = other.castTo(common);
    Condition strict = Conditions.compare(comparison, left, right);
    Condition loose =
        value.type().isText() == other.type().isText()
            ? tolerance.orClose(strict, value, other)
            : tolerance.orClose(strict, left, right);
    if (!common.isFloatingPoint()) {
      return loose;
    }
    ValueTest notNan = Range.of(common, null, new Range.End(Double.POSITIVE_INFINITY, true));
    Condition eitherIsNull =
        Conditions.any(List.of(left.passes(ValueTests.IS_NULL), right.passes(ValueTests.IS_NULL)));
    return Conditions.all(
        List.of(
            loose,
            Conditions.any(
                List.of(
                    eitherIsNull,
                    Conditions.all(List.of(left.passes(notNan), right.passes(notNan)))))));
  }
}
