package dev.propolis.internal.rules;

import static java.util.stream.Collectors.joining;

import dev.propolis.batch.Condition;
import dev.propolis.batch.Truth;
import dev.propolis.error.ErrorCode;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.type.Field;
import java.util.List;
import java.util.stream.Stream;

/** The rules that every scan knows. */
public final class BuiltInRules {
  public static final List<RuleType> ALL =
      Stream.of(
              NullRules.ALL,
              RangeRules.ALL,
              FieldRules.ALL,
              TextRules.ALL,
              ListRules.ALL,
              KeyRules.ALL,
              DataDiff.ALL,
              FigureRules.ALL,
              SizeRules.ALL,
              SchemaRules.ALL,
              HistoryRules.ALL,
              List.of(
                  RuleType.of(
                          "satisfiesExpression", "expression", BuiltInRules::satisfiesExpression)
                      .together(),
                  unsupported(
                      "isAddress",
                      "required_labels",
                      "it needs an address parser. Use matchesPattern on the parts"),
                  unsupported(
                      "entityResolution",
                      "distinct_field_name composite_match_threshold target_fields",
                      "it needs fuzzy matching. For exact repeats, use unique")))
          .flatMap(List::stream)
          .map(BuiltInRules::portable)
          .toList();

  private BuiltInRules() {}

  /** Another machine has the same rules, and needs only the name. */
  private static RuleType portable(RuleType rule) {
    String id = rule.id();
    return rule.madeBy(
        () -> ALL.stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow());
  }

  private static Claim satisfiesExpression(CheckView check) {
    Condition holds = check.condition("expression");
    Condition isUnknown =
        Conditions.of(holds.fields(), batch -> Truths.where(holds.evaluate(batch), Truth.UNKNOWN));
    return check
        .eachRow(holds, check.text("expression").strip() + " must hold")
        .withNulls(isUnknown, null);
  }

  private static RuleType unsupported(String id, String properties, String why) {
    return RuleType.of(
            id,
            properties,
            check -> {
              throw check.error(
                  "rule_type",
                  ErrorCode.UNSUPPORTED_RULE,
                  id + " is not supported, because " + why + ".");
            })
        .together();
  }

  static String names(List<Field> fields) {
    return fields.stream().map(Field::name).collect(joining(", "));
  }
}
