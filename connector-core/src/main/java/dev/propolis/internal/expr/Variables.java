package dev.propolis.internal.expr;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.internal.support.Wording;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the value of a {@code {{name}}}, or of a {@code {{today:pattern}}}. */
final class Variables {
  /** Group 1 is the name, and group 2 the pattern. */
  static final Pattern REFERENCE =
      Pattern.compile("\\{\\{\\s*+([\\p{L}_][\\p{L}\\w.-]*+)\\s*+(?::([^{}]*+))?}}");

  private static final Map<String, Integer> DAYS_AGO = Map.of("today", 0, "yesterday", 1);

  private Variables() {}

  /**
   * The value, or null if the variable has none.
   *
   * @throws IllegalArgumentException with advice, if the pattern is wrong
   */
  static @Nullable String valueOf(String name, @Nullable String pattern, Environment environment) {
    String given = environment.variables().get(name);
    Integer daysAgo = DAYS_AGO.get(name.toLowerCase(Locale.ROOT));
    if (daysAgo == null) {
      if (pattern != null) {
        throw new IllegalArgumentException("only today and yesterday take a date pattern");
      }
      return given;
    }
    LocalDateTime time = environment.now().minusDays(daysAgo);
    if (pattern == null) {
      return requireNonNullElse(given, time.toLocalDate().toString());
    }
    refuseSlips(pattern.replaceAll("'[^']*'", ""));
    try {
      return DateTimeFormatter.ofPattern(pattern.strip(), Locale.US)
          .format(given == null ? time : LocalDate.parse(given).atStartOfDay());
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException(
          "cannot write " + name + " in the pattern " + pattern + " (" + e.getMessage() + ")", e);
    }
  }

  private static void refuseSlips(String letters) {
    if (letters.contains("Y") && !letters.contains("w")) {
      throw new IllegalArgumentException(
          "YYYY is the year of the week, which is wrong around New Year; write yyyy");
    }
    if (letters.contains("D") && (letters.contains("M") || !letters.contains("DDD"))) {
      throw new IllegalArgumentException("DD is the day of the year; write dd");
    }
  }

  static String missing(String name, Environment environment) {
    Set<String> known = new TreeSet<>(DAYS_AGO.keySet());
    known.addAll(environment.variables().keySet());
    return "the variable "
        + name
        + " has no value."
        + Wording.didYouMean(name, known).orElse("")
        + " Give it one, as with --var "
        + name
        + "=VALUE";
  }
}
