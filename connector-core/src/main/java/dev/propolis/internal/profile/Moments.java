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
 * The count, sum and sum of squares of finite numbers, with decimals unscaled.
 *
 * <p>The totals are kept without rounding, so they cannot overflow, merge in any order, and lose
 * nothing when the variance is taken as their difference. Only a batch's squares are rounded, and
 * those are taken around the batch's mean, where the error is relative to the spread alone.
 */
final class Moments {
  private static final long LOW_32 = 0xFFFF_FFFFL;

  // Squares of doubles with a larger exponent, up or down, could leave the range of a double.
  private static final int SAFE_EXPONENT = 400;

  private long count;
  private BigDecimal sum = BigDecimal.ZERO;
  private BigDecimal squares = BigDecimal.ZERO;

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
    double spread = 0;
    for (int row = 0; row < values.size(); row++) {
      double distance = (double) (numbers[row] - pivot);
      spread += distance * distance * weights[row];
    }
    addBatch(
        values.total(), new BigDecimal(total), BigDecimal.valueOf(pivot), new BigDecimal(spread));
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
    double spread = 0;
    for (int row = 0; row < values.size(); row++) {
      long low = lows[row] - pivotLow;
      long high = highs[row] - pivotHigh - (Long.compareUnsigned(lows[row], pivotLow) < 0 ? 1 : 0);
      // The low half is taken as signed, so that a small negative distance keeps its digits.
      double distance = ((double) high + (double) (low >>> 63)) * 0x1p64 + (double) low;
      spread += distance * distance * weights[row];
    }
    addBatch(values.total(), new BigDecimal(total), new BigDecimal(pivot), new BigDecimal(spread));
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
          values.total(), only.multiply(BigDecimal.valueOf(values.total())), only, BigDecimal.ZERO);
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
    double spread = 0;
    for (int row = 0; row < values.size(); row++) {
      double distance = numbers[row] * scale - pivot;
      spread += distance * distance * weights[row];
    }
    BigDecimal unscale = new BigDecimal(1 / scale);
    addBatch(
        values.total(),
        new BigDecimal(total).add(new BigDecimal(lost)).multiply(unscale),
        new BigDecimal(pivot).multiply(unscale),
        new BigDecimal(spread).multiply(unscale.pow(2)));
  }

  /** The sum of x² is the sum of (x − p)², plus p times (2 Σx − n p). */
  private void addBatch(long rows, BigDecimal total, BigDecimal pivot, BigDecimal spread) {
    count += rows;
    sum = sum.add(total);
    squares =
        squares
            .add(spread)
            .add(
                pivot.multiply(
                    total.add(total).subtract(pivot.multiply(BigDecimal.valueOf(rows)))));
  }

  void merge(Moments other) {
    count += other.count;
    sum = sum.add(other.sum);
    squares = squares.add(other.squares);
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

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(count);
    for (BigDecimal total : List.of(sum, squares)) {
      Blobs.write(out, total.unscaledValue().toByteArray());
      out.writeInt(total.scale());
    }
  }

  void readFrom(DataInput in) throws IOException {
    count = in.readLong();
    sum = new BigDecimal(new BigInteger(Blobs.read(in)), in.readInt());
    squares = new BigDecimal(new BigInteger(Blobs.read(in)), in.readInt());
  }
}
