package dev.propolis.internal.expr;

import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.ValueTest;
import dev.propolis.convert.ExactNumbers;
import dev.propolis.convert.HiveText;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tests that filters and rules share. */
public final class ValueTests {
  public static final ValueTest IS_NULL =
      new ValueTest() {
        @Override
        public boolean accepts(FlatColumn values, int row) {
          return false;
        }

        @Override
        public byte onNull() {
          return Truth.TRUE;
        }

        @Override
        public void testAll(FlatColumn values, byte[] truths) {
          Arrays.fill(truths, Truth.FALSE);
        }
      };

  private ValueTests() {}

  /**
   * A constant to compare with values of a type, or null if the text is nothing of the kind. Unlike
   * a cast, this neither rounds a number nor cuts a text.
   */
  public static @Nullable Object constant(HiveType type, String text) {
    return type.isExactNumber()
        ? HiveText.parseNumber(text)
        : type.isText() ? text : HiveText.parse(type, text);
  }

  /** The value equals one of some {@linkplain #constant constants}. */
  public static ValueTest oneOf(HiveType type, List<Object> constants) {
    FlatColumn unsorted =
        FlatColumn.of(
            type, constants.stream().filter(constant -> isValueOf(type, constant)).toList());
    int[] order =
        IntStream.range(0, unsorted.size())
            .boxed()
            .sorted((a, b) -> unsorted.compare(a, unsorted, b))
            .mapToInt(Integer::intValue)
            .toArray();
    FlatColumn sorted = unsorted.select(order, order.length);
    return (values, row) -> {
      int low = 0;
      int high = sorted.size() - 1;
      while (low <= high) {
        int middle = (low + high) >>> 1;
        int comparison = values.compare(row, sorted, middle);
        if (comparison == 0) {
          return true;
        }
        low = comparison > 0 ? middle + 1 : low;
        high = comparison < 0 ? middle - 1 : high;
      }
      return false;
    };
  }

  /** Whether a value of the type can equal a {@linkplain #constant constant}. */
  public static boolean isValueOf(HiveType type, Object constant) {
    if (!(constant instanceof BigDecimal number)) {
      return true;
    }
    BigDecimal fitted = ExactNumbers.fit(number, type);
    return fitted != null && fitted.compareTo(number) == 0;
  }
}
