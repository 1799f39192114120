package dev.propolis.internal.rules;

import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import java.util.Set;

/** A predicate is not false. Its fields are those that it names. */
final class SatisfiesExpression implements Rule {
  @Override
  public String id() {
    return "satisfiesExpression";
  }

  @Override
  public Set<String> properties() {
    return Set.of("expression");
  }

  @Override
  public Assertion bind(CheckContext check) {
    return new Assertion.EachRow(
        check.condition("expression"), check.text("expression").strip() + " must hold");
  }
}
