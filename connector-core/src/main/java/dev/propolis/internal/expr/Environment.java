package dev.propolis.internal.expr;

import java.time.LocalDateTime;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an expression knows of the run that it is part of.
 *
 * @param variables the value of each {@code {{name}}}, whose letter case is ignored
 * @param now the wall clock of the run, whose date is today
 */
public record Environment(Map<String, String> variables, LocalDateTime now) {
  public Environment {
    Map<String, String> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    inAnyCase.putAll(variables);
    variables = Collections.unmodifiableMap(inAnyCase);
  }
}
