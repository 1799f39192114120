package dev.propolis.internal.expr;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;

/**
 * What an expression knows of the run that it is part of.
 *
 * @param variables the value of each {@code {{name}}}, whose letter case is ignored
 * @param now the wall clock of the run, whose date is today
 */
public record Environment(Map<String, String> variables, LocalDateTime now)
    implements Serializable {
  public Environment {
    Map<String, String> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    inAnyCase.putAll(variables);
    variables = Collections.unmodifiableMap(inAnyCase);
  }

  /** Plain text with its variables filled in. */
  public String fill(String text) {
    return Variables.REFERENCE
        .matcher(text)
        .replaceAll(found -> {
          try {
            String value = Variables.valueOf(found.group(1), found.group(2), this);
            if (value == null) {
              throw new IllegalArgumentException(Variables.missing(found.group(1), this));
            }
            return Matcher.quoteReplacement(value);
          } catch (IllegalArgumentException e) {
            throw new PropolisException(
                ErrorCode.INVALID_EXPRESSION,
                "Cannot fill in " + found.group() + ": " + e.getMessage() + ".",
                e);
          }
        });
  }

  /** A filter as it stands from night to night: with its variables filled in, except for dates. */
  public String standing(String filter) {
    return Variables.REFERENCE
        .matcher(filter)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                Optional.ofNullable(variables.get(found.group(1)))
                    .filter(value -> !value.matches("'?20\\d\\d[-/]?\\d\\d.*"))
                    .orElse(found.group())));
  }
}
