package dev.propolis.internal.exec;

import dev.propolis.batch.FlatColumn;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step towards an exact quantile: among the values that start with the bits settled so far,
 * counts the rows for each next digit. With the sign of the first long flipped, values sort as
 * their bits do.
 *
 * @param high the first long of the answer, as far as it is settled
 * @param low the second, if the type is wide
 */
record NextDigits(long high, long low, int settled) implements Reduction<long[]> {
  // Few, since a cluster answers for thousands of groups at once.
  private static final int BITS = 8;

  static @Nullable Object quantile(KeyExchange counts, HiveType type, BigDecimal share) {
    int bits = FlatColumn.Shape.of(type) == FlatColumn.Shape.WIDE ? 2 * Long.SIZE : Long.SIZE;
    NextDigits step = new NextDigits(0, 0, 0);
    long rank = 0;
    while (step.settled < bits) {
      long[] rows = KeyExchange.reduce(List.of(counts), step);
      if (step.settled == 0) {
        long total = Arrays.stream(rows).sum();
        if (total == 0) {
          return null;
        }
        rank =
            Math.max(
                1,
                share
                    .multiply(BigDecimal.valueOf(total))
                    .setScale(0, RoundingMode.CEILING)
                    .longValue());
      }
      int digit = 0;
      while (rank > rows[digit]) {
        rank -= rows[digit++];
      }
      step = step.after(digit);
    }
    return KeyDecoder.fixedValue(type, step.high ^ Long.MIN_VALUE, step.low);
  }

  private int shift() {
    return Long.SIZE - BITS - settled % Long.SIZE;
  }

  private NextDigits after(long digit) {
    return settled < Long.SIZE
        ? new NextDigits(high | digit << shift(), 0, settled + BITS)
        : new NextDigits(high, low | digit << shift(), settled + BITS);
  }

  @Override
  public long[] none() {
    return new long[1 << BITS];
  }

  @Override
  public long[] judge(List<KeyBucket> sides) {
    long[] rows = none();
    boolean inHigh = settled < Long.SIZE;
    int shift = shift();
    sides
        .get(0)
        .forEach((count, bytes, from, to) -> {
          KeyDecoder decoder = new KeyDecoder(bytes, from);
          long first = decoder.nextLong() ^ Long.MIN_VALUE;
          long digit = (inHigh ? first ^ high : decoder.nextLong() ^ low) >>> shift;
          if ((inHigh || first == high) && digit >= 0 && digit < rows.length) {
            rows[(int) digit] += count;
          }
        });
    return rows;
  }

  @Override
  public long[] combine(long[] total, long[] part) {
    Arrays.setAll(total, digit -> total[digit] + part[digit]);
    return total;
  }
}
