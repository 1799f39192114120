package dev.propolis.internal.scan;

import dev.propolis.batch.Condition;
import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.support.Wording;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.Rule;
import dev.propolis.type.Field;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A check that has been found to fit its table. */
final class BoundCheck {
  final String id;
  final String rule;
  final double coverage;
  final Filter filter;
  final Condition keep;
  final Assertion assertion;
  final @Nullable Field messageField;

  /** Throws if the check is wrong in any way. */
  BoundCheck(String id, Check check, Rules rules, Schema schema) {
    CheckView view = new CheckView(check, schema);
    Rule found = view.at("rule_type", () -> rules.get(check.rule()));
    for (String property : check.properties().keySet()) {
      if (!found.properties().contains(property)) {
        throw view.invalid(
            property,
            found.id()
                + " has no property "
                + property
                + "."
                + Wording.suggestion(property, found.properties()));
      }
    }
    view.at("fields", () -> check.fields().stream().map(schema::field).toList());
    this.id = id;
    this.rule = found.id();
    this.coverage = check.coverage();
    this.filter = view.at("filter", () -> check.filter().map(Filter::parse).orElse(Filter.NONE));
    this.keep = view.at("filter", () -> view.bind(filter));
    this.assertion = found.bind(view);
    this.messageField =
        view.at("anomaly_message_field", () -> check.messageField().map(schema::readableField))
            .orElse(null);
    if (assertion instanceof Assertion.EachKey key
        && key.fields().stream().anyMatch(field -> field.type().isNested())) {
      throw view.invalid(
          "fields",
          rule
              + " cannot take a whole struct, array or map as a key. Name a struct's members, as in address.zip.");
    }
    if (assertion instanceof Assertion.Whole && coverage < 1) {
      throw view.invalid(
          "coverage", rule + " judges the rows as a whole, so it takes no coverage.");
    }
  }

  Stream<Field> fields() {
    return Stream.of(
            assertion.fields().stream(),
            keep.fields().stream(),
            Stream.ofNullable(messageField).filter(field -> field.name().contains(".")))
        .flatMap(Function.identity());
  }

  /** What a rule's exception means for its check. One that stops the whole run is thrown on. */
  static Problem problemOf(RuntimeException failure) {
    if (failure instanceof PropolisException known) {
      if (known.code().stopsEverything()) {
        throw known;
      }
      return known.problem();
    }
    // The exception's message is left out, because it may quote a row.
    String where =
        Arrays.stream(failure.getStackTrace()).findFirst().map(frame -> " at " + frame).orElse("");
    return new Problem(
        ErrorCode.RULE_FAILED,
        null,
        "The rule threw " + failure.getClass().getName() + where + ".");
  }
}
