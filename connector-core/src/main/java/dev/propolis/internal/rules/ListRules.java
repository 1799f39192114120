package dev.propolis.internal.rules;

import dev.propolis.batch.Condition;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.ValueTest;
import dev.propolis.internal.exec.KeyEncoder;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.ValueTests;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rules that hold a field against a list, exact in letter case and spacing. */
final class ListRules {
  private static final int MAX_SHOWN = 10;
  private static final String PLAIN = "a number, text, time or boolean";

  static final List<RuleType> ALL =
      List.of(
          RuleType.of(
              "expectedValues",
              "list is_element_context",
              check -> membership(check, "be one of ", Truth.FALSE)),
          RuleType.of(
              "notInValues",
              "list is_element_context",
              check -> membership(check, "be none of ", Truth.TRUE)),
          RuleType.of("requiredValues", "list", ListRules::required));

  private ListRules() {}

  private static boolean isListable(HiveType type) {
    return type.isScalar() && !type.equals(HiveType.BINARY);
  }

  private static HiveType elementOrSelf(HiveType type) {
    return type.kind() == HiveType.Kind.ARRAY ? type.children().get(0).type() : type;
  }

  private static List<Object> constants(CheckView check, Field field) {
    return check.list("list").stream()
        .map(text ->
            Optional.ofNullable(ValueTests.constant(elementOrSelf(field.type()), text))
                .orElseThrow(() ->
                    check.invalid(
                        "list",
                        "The list holds '"
                            + text
                            + "', but "
                            + field.name()
                            + " is "
                            + field.type()
                            + ".")))
        .toList();
  }

  private static String shown(List<String> texts) {
    return texts.size() <= MAX_SHOWN
        ? String.join(", ", texts)
        : Wording.count(texts.size(), "listed value");
  }

  private static Claim membership(CheckView check, String words, byte forbidden) {
    Field field =
        check.field(type -> isListable(elementOrSelf(type)), PLAIN + ", or an array of them");
    ValueTest isListed = ValueTests.oneOf(elementOrSelf(field.type()), constants(check, field));
    String claim = field.name() + " must " + words + shown(check.list("list"));
    if (field.type().isScalar()) {
      Condition listed = Condition.of(field, isListed);
      return check.eachRow(forbidden == Truth.TRUE ? Conditions.not(listed) : listed, claim);
    }
    return check.eachRow(
        Truths.ofLists(
            field,
            lists -> {
              byte[] listed = ((ScalarColumn) lists.elements()).test(isListed);
              return row ->
                  IntStream.range(0, lists.length(row))
                      .noneMatch(i -> listed[lists.start(row) + i] == forbidden);
            }),
        "Each element of " + claim);
  }

  private static Claim required(CheckView check) {
    Field field = check.field(ListRules::isListable, PLAIN);
    List<Object> constants = constants(check, field);
    for (Object constant : constants) {
      if (!ValueTests.isValueOf(field.type(), constant)) {
        throw check.invalid(
            "list",
            "The list holds " + constant + ", but " + field.name() + " is " + field.type() + ".");
      }
    }
    Condition isListed = Condition.of(field, ValueTests.oneOf(field.type(), constants));
    KeyEncoder wanted = new KeyEncoder(List.of(FlatColumn.of(field.type(), constants)));
    return Claim.whole(
        List.of(field),
        () -> new Tally(RowKey.of(List.of(field)), isListed),
        tally -> {
          List<String> texts = check.list("list");
          List<String> absent =
              IntStream.range(0, texts.size())
                  .filter(i -> tally.count(wanted.copyOf(i)) == 0)
                  .mapToObj(texts::get)
                  .toList();
          return tally.rows() == 0
              ? Judgement.unasserted("There was no row to judge.")
              : Judgement.of(
                  absent.isEmpty(),
                  field.name()
                      + (absent.isEmpty() ? " holds " + shown(texts) : " lacks " + shown(absent))
                      + ".");
        });
  }
}
