package dev.propolis.internal.rules;

import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;

/** No key occurs twice. Every row of a repeated key fails. */
final class Unique implements Rule {
  @Override
  public String id() {
    return "unique";
  }

  @Override
  public Assertion bind(CheckContext check) {
    return new Assertion.EachKey(
        check.fields(), rows -> rows == 1, BuiltInRules.names(check.fields()) + " must be unique");
  }
}
