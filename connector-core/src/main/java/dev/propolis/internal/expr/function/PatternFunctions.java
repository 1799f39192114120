package dev.propolis.internal.expr.function;

import dev.propolis.batch.Columns;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions that take a regular expression. */
final class PatternFunctions {
  private PatternFunctions() {}

  static void addTo(Functions table) {
    table.add(Functions.RLIKE, 2, 2, PatternFunctions::matches);
    table.add("regexp_extract", 2, 3, PatternFunctions::extract);
    table.add("regexp_replace", 3, 3, PatternFunctions::replace);
    table.add("split", 2, 2, PatternFunctions::split);
  }

  private static Function<Row, Pattern> pattern(Arguments arguments) {
    return Template.of(arguments, 1, "regular expression", StepMeter::compile);
  }

  /** As in Hive, the empty pattern matches nothing. */
  private static Value matches(Arguments arguments) {
    Function<Row, Pattern> pattern = pattern(arguments);
    return Row.map(
        HiveType.BOOLEAN,
        arguments.each(arguments::onlyText),
        a -> {
          Pattern compiled = pattern.apply(a);
          return !compiled.pattern().isEmpty() && a.meter().find(compiled, a.text(0));
        });
  }

  private static Value extract(Arguments arguments) {
    Function<Row, Pattern> pattern = pattern(arguments);
    return Row.map(
        HiveType.STRING,
        arguments.each(i -> i < 2 ? arguments.text(i) : arguments.integer(i)),
        a ->
            a.meter()
                .<@Nullable String>run(
                    pattern.apply(a),
                    a.text(0),
                    matcher -> group(matcher, a.size() > 2 ? a.integer(2) : 1)));
  }

  private static @Nullable String group(Matcher matcher, int group) {
    if (!matcher.find()) {
      return "";
    }
    if (group < 0 || group > matcher.groupCount()) {
      throw new PropolisException(
          ErrorCode.RULE_FAILED,
          "regexp_extract asks for a group that its pattern lacks. Group 0 is the whole match.");
    }
    return matcher.group(group);
  }

  private static Value replace(Arguments arguments) {
    Function<Row, Pattern> pattern = pattern(arguments);
    return Row.map(
        HiveType.STRING,
        arguments.each(arguments::text),
        a -> a.meter().run(pattern.apply(a), a.text(0), matcher -> replaceAll(matcher, a.text(2))));
  }

  private static String replaceAll(Matcher matcher, String replacement) {
    StringBuilder result = new StringBuilder();
    while (matcher.find()) {
      try {
        matcher.appendReplacement(result, replacement);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new PropolisException(
            ErrorCode.RULE_FAILED,
            "The replacement of regexp_replace has a $ that names no group, or ends in a backslash.");
      }
      Row.checkGrowth((long) result.length() - matcher.end());
    }
    return matcher.appendTail(result).toString();
  }

  private static Value split(Arguments arguments) {
    Function<Row, Pattern> pattern = pattern(arguments);
    List<Value> inputs = arguments.each(arguments::text);
    HiveType type = HiveType.array(HiveType.STRING);
    return Value.derived(
        type,
        inputs,
        batch ->
            Columns.of(
                type,
                Row.all(
                    inputs.stream().map(input -> input.scalars(batch).flatten()).toList(),
                    a ->
                        a.meter()
                            .run(
                                pattern.apply(a),
                                a.text(0),
                                matcher -> pieces(matcher, a.text(0))))));
  }

  private static List<String> pieces(Matcher matcher, String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    while (matcher.find()) {
      if (matcher.end() > 0) {
        pieces.add(text.substring(start, matcher.start()));
        start = matcher.end();
      }
    }
    pieces.add(text.substring(start));
    return pieces;
  }
}
