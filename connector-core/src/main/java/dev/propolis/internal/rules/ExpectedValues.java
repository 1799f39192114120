package dev.propolis.internal.rules;

import dev.propolis.internal.expr.ValueTests;
import dev.propolis.internal.support.Wording;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The value is one of a list, exact in letter case and spacing. */
final class ExpectedValues implements Rule {
  private static final int MAX_SHOWN = 10;

  @Override
  public String id() {
    return "expectedValues";
  }

  @Override
  public Set<String> properties() {
    return Set.of("list");
  }

  @Override
  public Assertion bind(CheckContext check) {
    Field field =
        check.field(
            type -> type.isScalar() && !type.equals(HiveType.BINARY),
            "a number, text, time or boolean");
    List<String> texts = check.list("list");
    List<Object> expected = new ArrayList<>();
    for (String text : texts) {
      Object value = ValueTests.constant(field.type(), text);
      if (value == null) {
        throw check.invalid(
            "list",
            "The list holds '" + text + "', but " + field.name() + " is " + field.type() + ".");
      }
      expected.add(value);
    }
    String shown =
        texts.size() <= MAX_SHOWN
            ? String.join(", ", texts)
            : Wording.count(texts.size(), "listed value");
    return Assertion.eachValue(
        field, "be one of " + shown, ValueTests.oneOf(field.type(), expected));
  }
}
