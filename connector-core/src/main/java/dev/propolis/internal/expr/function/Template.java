package dev.propolis.internal.expr.function;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.util.function.Function;
import java.util.regex.PatternSyntaxException;

/** An argument that is written in a small language of its own, such as a regular expression. */
final class Template {
  private Template() {}

  /**
   * Compiles a constant once and now, and anything else for each row.
   *
   * @param compiler throws {@code IllegalArgumentException} for malformed text
   */
  static <T> Function<Row, T> of(
      Arguments arguments, int index, String language, Function<String, T> compiler) {
    Value source = arguments.text(index);
    if (source.isConstant() && source.constantValue() instanceof String text) {
      try {
        T compiled = compiler.apply(text);
        return row -> compiled;
      } catch (IllegalArgumentException e) {
        String problem =
            e instanceof PatternSyntaxException syntax ? syntax.getDescription() : e.getMessage();
        throw new PropolisException(
            ErrorCode.INVALID_EXPRESSION,
            "In "
                + arguments.function()
                + ", "
                + source
                + " is no "
                + language
                + ": "
                + problem
                + ".");
      }
    }
    return row -> {
      try {
        return compiler.apply(row.text(index));
      } catch (IllegalArgumentException e) {
        // The cause is left out, because it quotes the row's value.
        throw new PropolisException(
            ErrorCode.RULE_FAILED,
            "In " + arguments.function() + ", a value of " + source + " is no " + language + ".");
      }
    };
  }
}
