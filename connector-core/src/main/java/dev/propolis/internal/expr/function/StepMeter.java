package dev.propolis.internal.expr.function;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.internal.support.Wording;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Stops a regular expression that backtracks without end. Each value has an allowance of steps, and
 * the values of one batch share a reserve for what they take beyond it. A meter belongs to one
 * batch, so the outcome does not depend on threads.
 */
public final class StepMeter {
  private static final long RESERVE = 20_000_000;
  private static final long STEPS_PER_VALUE = 1_000;
  private static final long MIN_STEPS_PER_CHARACTER = 100;
  private static final long MAX_STEPS_PER_CHARACTER = 2_000;
  private static final long STEPS_BETWEEN_CHECKS = 1 << 16;

  private static final int MAX_PATTERN_LENGTH = 20_000;
  private static final Pattern HUGE_REPETITION = Pattern.compile("(?<!\\\\x?)\\{\\d{6}");

  private long steps;
  private long limit = RESERVE;

  /**
   * Compiles a pattern so that even a loop which reads no character takes steps. Each group ends in
   * an empty look-ahead, which under transparent bounds asks for the text's length.
   */
  public static Pattern compile(String regex) {
    int groups = Pattern.compile(regex).matcher("").groupCount();
    if (regex.length() > MAX_PATTERN_LENGTH || HUGE_REPETITION.matcher(regex).find()) {
      throw new PatternSyntaxException(
          "It is over "
              + Wording.count(MAX_PATTERN_LENGTH, "character")
              + " long, or repeats something 100,000 times or more",
          regex,
          0);
    }
    StringBuilder metered = new StringBuilder(regex);
    for (int at = regex.lastIndexOf(')'); at >= 0; at = regex.lastIndexOf(')', at - 1)) {
      if (closesGroup(regex, at, groups)) {
        metered.insert(at, "(?=)");
      }
    }
    return Pattern.compile(metered.toString());
  }

  /**
   * Asks Java's own parser: a group in front of a quoted or bracketed parenthesis would be none.
   */
  private static boolean closesGroup(String regex, int at, int groups) {
    try {
      return Pattern.compile(regex.substring(0, at) + "()" + regex.substring(at))
              .matcher("")
              .groupCount()
          > groups;
    } catch (PatternSyntaxException escaped) {
      return false;
    }
  }

  public boolean find(Pattern pattern, String text) {
    return run(pattern, text, Matcher::find);
  }

  <T extends @Nullable Object> T run(Pattern pattern, String text, Function<Matcher, T> work) {
    // An innocent pattern such as .*x is quadratic, which is allowed on text of a usual length.
    long perCharacter =
        Math.min(MIN_STEPS_PER_CHARACTER + 2L * text.length(), MAX_STEPS_PER_CHARACTER);
    limit = Math.min(limit, steps + RESERVE) + STEPS_PER_VALUE + perCharacter * text.length();
    try {
      return work.apply(pattern.matcher(new MeteredText(text)).useTransparentBounds(true));
    } catch (StackOverflowError e) {
      throw new PropolisException(
          ErrorCode.RULE_FAILED,
          "The pattern recursed too deeply on a long value. Repeat a character class, as in [ab]*, in place of a group, as in (a|b)*.");
    }
  }

  private final class MeteredText implements CharSequence {
    private final String text;

    MeteredText(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      step();
      return text.charAt(index);
    }

    private void step() {
      if (++steps % STEPS_BETWEEN_CHECKS == 0) {
        Cancellation.check();
        if (steps > limit) {
          throw new PropolisException(
              ErrorCode.RULE_FAILED,
              "The pattern took over "
                  + Wording.count(RESERVE, "step")
                  + " on one batch of values. Remove nested repetition, such as (a+)+, or anchor it with ^.");
        }
      }
    }

    @Override
    public int length() {
      step();
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
