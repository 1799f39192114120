package dev.propolis.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.ValueTest;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.internal.support.Wording;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches a regular expression within a budget of steps, since some backtrack without end. */
public final class PatternTest implements ValueTest {
  private static final long BASE_STEPS = 20_000_000;
  private static final long STEPS_PER_CHARACTER = 100;
  private static final long STEPS_BETWEEN_CHECKS = 1 << 16;

  private final Pattern pattern;

  private PatternTest(Pattern pattern) {
    this.pattern = pattern;
  }

  /**
   * The test that the pattern is found somewhere in a text.
   *
   * @throws java.util.regex.PatternSyntaxException if it is malformed
   */
  public static ValueTest of(String regex) {
    return new PatternTest(Pattern.compile(regex));
  }

  @Override
  public boolean accepts(FlatColumn values, int row) {
    return find(pattern.matcher(""), (BytesColumn) values, row);
  }

  @Override
  public void testAll(FlatColumn values, byte[] truths) {
    Matcher matcher = pattern.matcher("");
    for (int row = 0; row < truths.length; row++) {
      truths[row] = Truth.of(!values.isNull(row) && find(matcher, (BytesColumn) values, row));
    }
  }

  private static boolean find(Matcher matcher, BytesColumn texts, int row) {
    // Not texts.value(row), which would pad a char.
    String text = new String(texts.data(), texts.starts()[row], texts.lengths()[row], UTF_8);
    try {
      return matcher.reset(new MeteredText(text)).find();
    } catch (StackOverflowError e) {
      throw new PropolisException(
          ErrorCode.RULE_FAILED,
          "The pattern recursed too deeply on a long value. Repeat a character class, as in [ab]*, in place of a group, as in (a|b)*.");
    }
  }

  private static final class MeteredText implements CharSequence {
    private final String text;
    private long steps;

    MeteredText(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++steps % STEPS_BETWEEN_CHECKS == 0) {
        Cancellation.check();
        if (steps > BASE_STEPS + STEPS_PER_CHARACTER * text.length()) {
          throw new PropolisException(
              ErrorCode.RULE_FAILED,
              "The pattern took over "
                  + Wording.count(BASE_STEPS, "step")
                  + " on one value. Remove nested repetition, such as (a+)+, or anchor it with ^.");
        }
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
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
