package dev.propolis.internal.rules;

import dev.propolis.batch.Condition;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import java.util.List;

/** Every listed field has a value. */
final class NotNull implements Rule {
  @Override
  public String id() {
    return "notNull";
  }

  @Override
  public Assertion bind(CheckContext check) {
    List<Condition> isNull = check.fields().stream().map(Conditions::isNull).toList();
    return new Assertion.EachRow(
        Conditions.not(Conditions.any(isNull)),
        BuiltInRules.names(check.fields()) + " must not be NULL");
  }
}
