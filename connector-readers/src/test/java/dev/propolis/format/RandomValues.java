package dev.propolis.format;

import java.math.BigInteger;
import java.util.Random;

/** Values that favour the edges of their types. */
public final class RandomValues {
  private static final long[] EDGES = {
    0, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE
  };
  private static final double[] ODD_DOUBLES = {
    -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE
  };
  private static final int[] LETTERS = "abcdefgé€😀".codePoints().toArray();

  private RandomValues() {}

  public static long anyLong(Random random) {
    return random.nextInt(8) == 0
        ? EDGES[random.nextInt(EDGES.length)]
        : random.nextLong() >> random.nextInt(64);
  }

  public static double anyDouble(Random random) {
    return random.nextInt(8) == 0
        ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)]
        : random.nextGaussian() * 1e6;
  }

  public static String text(Random random, int maxLength) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(maxLength + 1), 0, LETTERS.length)
        .forEach(i -> text.appendCodePoint(LETTERS[i]));
    return text.toString();
  }

  public static byte[] bytes(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  public static BigInteger unscaled(Random random, int precision) {
    BigInteger max = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
    BigInteger size = new BigInteger(random.nextInt(max.bitLength() + 4), random).min(max);
    return random.nextBoolean() ? size : size.negate();
  }

  /** A source of randomness under which a column takes at most so many distinct values. */
  public static Random among(Random random, int distinct) {
    return new Random(random.nextInt(distinct) * 0x9E3779B97F4A7C15L);
  }
}
