package dev.propolis.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.WideColumn;
import dev.propolis.internal.support.Blobs;
import dev.propolis.type.HiveType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The count and the sums of the first four powers of finite numbers, with decimals unscaled.
 *
 * <p>The totals are kept without rounding, so they cannot overflow, merge in any order, and lose
 * nothing when the variance is taken as their difference. Only a batch's higher powers are rounded,
 * and those are taken around the batch's mean, where the error is relative to the spread alone.
 */
final class Moments {
  private static final long LOW_32 = 0xFFFF_FFFFL;

  // Fourth powers of doubles with a larger exponent, up or down, could leave the range of a double.
  private static final int SAFE_EXPONENT = 150;

  private long count;
  private BigDecimal sum = BigDecimal.ZERO;
  private BigDecimal squares = BigDecimal.ZERO;
  private BigDecimal cubes = BigDecimal.ZERO;
  private BigDecimal fourths = BigDecimal.ZERO;

  void add(Weighted values, Bounds range) {
    Key min = requireNonNull(range.min());
    Key max = requireNonNull(range.max());
    if (values.values() instanceof LongColumn longs) {
      addLongs(
          longs.values(), values, BigInteger.valueOf(min.high()), BigInteger.valueOf(max.high()));
    } else if (values.values() instanceof DoubleColumn doubles) {
      addDoubles(
          doubles.values(),
          values,
          DoubleColumn.fromOrderKey(min.high()),
          DoubleColumn.fromOrderKey(max.high()));
    } else {
      addWide(
          (WideColumn) values.values(),
          values,
          WideColumn.toBigInteger(min.high(), min.low()),
          WideColumn.toBigInteger(max.high(), max.low()));
    }
  }

  private void addLongs(long[] numbers, Weighted values, BigInteger min, BigInteger max) {
    BigInteger total = exactSum(numbers, values, true);
    long pivot = pivot(total, values.total(), min, max, Long.SIZE).longValue();
    int[] weights = values.weights();
    Powers powers = new Powers();
    for (int row = 0; row < values.size(); row++) {
      double distance = (double) (numbers[row] - pivot);
      powers.add(distance, weights[row]);
    }
    addBatch(
        values.total(), new BigDecimal(total), BigDecimal.valueOf(pivot), powers, BigDecimal.ONE);
  }

  private void addWide(WideColumn numbers, Weighted values, BigInteger min, BigInteger max) {
    long[] highs = numbers.highs();
    long[] lows = numbers.lows();
    BigInteger total =
        exactSum(highs, values, true).shiftLeft(Long.SIZE).add(exactSum(lows, values, false));
    BigInteger pivot = pivot(total, values.total(), min, max, 2 * Long.SIZE);
    long pivotHigh = pivot.shiftRight(Long.SIZE).longValue();
    long pivotLow = pivot.longValue();
    int[] weights = values.weights();
    Powers powers = new Powers();
    for (int row = 0; row < values.size(); row++) {
      long low = lows[row] - pivotLow;
      long high = highs[row] - pivotHigh - (Long.compareUnsigned(lows[row], pivotLow) < 0 ? 1 : 0);
      // The low half is taken as signed, so that a small negative distance keeps its digits.
      double distance = ((double) high + (double) (low >>> 63)) * 0x1p64 + (double) low;
      powers.add(distance, weights[row]);
    }
    addBatch(values.total(), new BigDecimal(total), new BigDecimal(pivot), powers, BigDecimal.ONE);
  }

  /** Sums the two halves of each long apart. The weights total under 2^31, so neither overflows. */
  private static BigInteger exactSum(long[] numbers, Weighted values, boolean signed) {
    int[] weights = values.weights();
    long highMask = signed ? -1 : LOW_32;
    long highs = 0;
    long lows = 0;
    for (int row = 0; row < values.size(); row++) {
      highs += ((numbers[row] >> 32) & highMask) * weights[row];
      lows += (numbers[row] & LOW_32) * weights[row];
    }
    return BigInteger.valueOf(highs).shiftLeft(32).add(BigInteger.valueOf(lows));
  }

  /** The mean, or the middle of a range so wide that distances from the mean could overflow. */
  private static BigInteger pivot(
      BigInteger total, long rows, BigInteger min, BigInteger max, int bits) {
    return max.subtract(min).bitLength() < bits
        ? total.divide(BigInteger.valueOf(rows))
        : min.add(max).add(BigInteger.ONE).shiftRight(1);
  }

  private void addDoubles(double[] numbers, Weighted values, double min, double max) {
    if (min == max) {
      BigDecimal only = new BigDecimal(min);
      addBatch(
          values.total(),
          only.multiply(BigDecimal.valueOf(values.total())),
          only,
          new Powers(),
          BigDecimal.ONE);
      return;
    }
    int exponent = Math.getExponent(Math.max(-min, max));
    double scale = Math.abs(exponent) <= SAFE_EXPONENT ? 1 : Math.scalb(1.0, -exponent);
    int[] weights = values.weights();
    double total = 0;
    double lost = 0;
    for (int row = 0; row < values.size(); row++) {
      // Knuth's two-sum, and a fused multiply, recover what each step rounds away.
      double number = numbers[row] * scale;
      double term = number * weights[row];
      double next = total + term;
      double taken = next - total;
      lost += (total - (next - taken)) + (term - taken) + Math.fma(number, weights[row], -term);
      total = next;
    }
    double pivot = (total + lost) / (double) values.total();
    Powers powers = new Powers();
    for (int row = 0; row < values.size(); row++) {
      double distance = numbers[row] * scale - pivot;
      powers.add(distance, weights[row]);
    }
    BigDecimal unscale = new BigDecimal(1 / scale);
    addBatch(
        values.total(),
        new BigDecimal(total).add(new BigDecimal(lost)).multiply(unscale),
        new BigDecimal(pivot).multiply(unscale),
        powers,
        unscale);
  }

  private void addBatch(
      long rows, BigDecimal total, BigDecimal pivot, Powers powers, BigDecimal unit) {
    BigDecimal n = BigDecimal.valueOf(rows);
    BigDecimal[] sums =
        shifted(
            new BigDecimal[] {
              n,
              total.subtract(pivot.multiply(n)),
              new BigDecimal(powers.squares).multiply(unit.pow(2)),
              new BigDecimal(powers.cubes).multiply(unit.pow(3)),
              new BigDecimal(powers.fourths).multiply(unit.pow(4))
            },
            pivot);
    count += rows;
    sum = sum.add(total);
    squares = squares.add(sums[2]);
    cubes = cubes.add(sums[3]);
    fourths = fourths.add(sums[4]);
  }

  /** Turns the sums of each power of x into those of x + shift, in place, by Pascal's triangle. */
  private static BigDecimal[] shifted(BigDecimal[] sums, BigDecimal shift) {
    for (int lowest = 1; lowest < sums.length; lowest++) {
      for (int power = sums.length - 1; power >= lowest; power--) {
        sums[power] = sums[power].add(sums[power - 1].multiply(shift));
      }
    }
    return sums;
  }

  void merge(Moments other) {
    count += other.count;
    sum = sum.add(other.sum);
    squares = squares.add(other.squares);
    cubes = cubes.add(other.cubes);
    fourths = fourths.add(other.fourths);
  }

  @Nullable Object sum(HiveType type) {
    if (count == 0) {
      return null;
    }
    if (type.isFloatingPoint()) {
      return sum.doubleValue();
    }
    return type.isInteger()
        ? sum.toBigIntegerExact()
        : new BigDecimal(sum.toBigIntegerExact(), type.scale());
  }

  @Nullable Double mean(HiveType type) {
    return count == 0
        ? null
        : sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
            .scaleByPowerOfTen(-type.scale())
            .doubleValue();
  }

  /** The sample form, which divides by one less than the count. */
  @Nullable Double stdDev(HiveType type) {
    if (count < 2) {
      return null;
    }
    BigDecimal n = BigDecimal.valueOf(count);
    BigDecimal variance =
        squares
            .multiply(n)
            .subtract(sum.pow(2))
            .divide(n.multiply(n.subtract(BigDecimal.ONE)), MathContext.DECIMAL128);
    return variance
        .max(BigDecimal.ZERO)
        .sqrt(MathContext.DECIMAL128)
        .scaleByPowerOfTen(-type.scale())
        .doubleValue();
  }

  /** The population's, as in Spark. */
  @Nullable Double skewness() {
    BigDecimal[] central = central();
    return central[2].signum() <= 0
        ? null
        : central[3]
                .divide(
                    central[2].multiply(central[2].sqrt(MathContext.DECIMAL64)),
                    MathContext.DECIMAL64)
                .doubleValue()
            * Math.sqrt((double) count);
  }

  /** The population's excess, as in Spark. */
  @Nullable Double kurtosis() {
    BigDecimal[] central = central();
    return central[2].signum() <= 0
        ? null
        : central[4].divide(central[2].pow(2), MathContext.DECIMAL64).doubleValue() * (double) count
            - 3;
  }

  /**
   * The sums of the powers of n x - Σx, which is n times the distance from the mean, and needs no
   * division.
   */
  private BigDecimal[] central() {
    BigDecimal n = BigDecimal.valueOf(count);
    return shifted(
        new BigDecimal[] {
          n,
          sum.multiply(n),
          squares.multiply(n.pow(2)),
          cubes.multiply(n.pow(3)),
          fourths.multiply(n.pow(4))
        },
        sum.negate());
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(count);
    for (BigDecimal total : List.of(sum, squares, cubes, fourths)) {
      Blobs.write(out, total.unscaledValue().toByteArray());
      out.writeInt(total.scale());
    }
  }

  void readFrom(DataInput in) throws IOException {
    count = in.readLong();
    sum = new BigDecimal(new BigInteger(Blobs.read(in)), in.readInt());
    squares = new BigDecimal(new BigInteger(Blobs.read(in)), in.readInt());
    cubes = new BigDecimal(new BigInteger(Blobs.read(in)), in.readInt());
    fourths = new BigDecimal(new BigInteger(Blobs.read(in)), in.readInt());
  }
}
