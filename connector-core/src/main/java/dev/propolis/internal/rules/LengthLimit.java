package dev.propolis.internal.rules;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.ValueTest;
import dev.propolis.internal.support.Wording;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.Set;

/** The rules that keep a text's number of code points on one side of a limit. */
record LengthLimit(String id, String words, int forbiddenSide) implements Rule {
  static final Rule MIN_LENGTH = new LengthLimit("minLength", "at least", -1);
  static final Rule MAX_LENGTH = new LengthLimit("maxLength", "at most", 1);

  @Override
  public Set<String> properties() {
    return Set.of("value");
  }

  @Override
  public Assertion bind(CheckContext check) {
    Field field = check.field(HiveType::isText, "a text");
    long limit = check.count("value");
    return Assertion.eachValue(
        field,
        "have " + words + " " + Wording.count(limit, "character"),
        new LengthTest(limit, forbiddenSide));
  }

  private record LengthTest(long limit, int forbiddenSide) implements ValueTest {
    @Override
    public boolean accepts(FlatColumn values, int row) {
      return allows(((BytesColumn) values).length(row));
    }

    @Override
    public void testAll(FlatColumn values, byte[] truths) {
      int[] lengths = ((BytesColumn) values).allLengths();
      for (int row = 0; row < truths.length; row++) {
        truths[row] = Truth.of(allows(lengths[row]));
      }
    }

    private boolean allows(int length) {
      return Long.signum(length - limit) != forbiddenSide;
    }
  }
}
