package dev.propolis.internal.rules;

import static java.util.stream.Collectors.joining;

import dev.propolis.spi.Rule;
import dev.propolis.type.Field;
import java.util.List;

/** The rules that every scan knows. */
public final class BuiltInRules {
  public static final List<Rule> ALL =
      List.of(
          new NotNull(),
          NumberRange.BETWEEN,
          NumberRange.MIN_VALUE,
          NumberRange.MAX_VALUE,
          NumberRange.NOT_NEGATIVE,
          LengthLimit.MIN_LENGTH,
          LengthLimit.MAX_LENGTH,
          new MatchesPattern(),
          new ExpectedValues(),
          new SatisfiesExpression(),
          new Unique(),
          new RowCount());

  private BuiltInRules() {}

  static String names(List<Field> fields) {
    return fields.stream().map(Field::name).collect(joining(", "));
  }
}
