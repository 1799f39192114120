package dev.propolis.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.ValueTest;
import dev.propolis.internal.expr.function.StepMeter;
import java.util.regex.Pattern;

/** Matches a regular expression within a budget of steps, since some backtrack without end. */
public final class PatternTest implements ValueTest {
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
    return new PatternTest(StepMeter.compile(regex));
  }

  @Override
  public boolean accepts(FlatColumn values, int row) {
    return find(new StepMeter(), (BytesColumn) values, row);
  }

  @Override
  public void testAll(FlatColumn values, byte[] truths) {
    StepMeter meter = new StepMeter();
    for (int row = 0; row < truths.length; row++) {
      truths[row] = Truth.of(!values.isNull(row) && find(meter, (BytesColumn) values, row));
    }
  }

  private boolean find(StepMeter meter, BytesColumn texts, int row) {
    // Not texts.value(row), which would pad a char.
    return meter.find(
        pattern, new String(texts.data(), texts.starts()[row], texts.lengths()[row], UTF_8));
  }
}
