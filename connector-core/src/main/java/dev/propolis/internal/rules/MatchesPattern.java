package dev.propolis.internal.rules;

import dev.propolis.internal.expr.PatternTest;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A Java regular expression matches somewhere in the text, as with Hive's RLIKE. */
final class MatchesPattern implements Rule {
  @Override
  public String id() {
    return "matchesPattern";
  }

  @Override
  public Set<String> properties() {
    return Set.of("pattern");
  }

  @Override
  public Assertion bind(CheckContext check) {
    Field field = check.field(HiveType::isText, "a text");
    try {
      Pattern pattern = Pattern.compile(check.text("pattern"));
      return Assertion.eachValue(field, "match " + pattern, PatternTest.of(pattern.pattern()));
    } catch (PatternSyntaxException e) {
      throw check.invalid(
          "pattern",
          "The pattern is no Java regular expression: "
              + e.getDescription()
              + " near character "
              + (e.getIndex() + 1)
              + ".");
    }
  }
}
