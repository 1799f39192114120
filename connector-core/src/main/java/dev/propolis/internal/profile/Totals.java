package dev.propolis.internal.profile;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.propolis.batch.Batch;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.privacy.HoldsValues;
import dev.propolis.internal.support.Wording;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.HiveType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * SQL's aggregates of an expression. Unlike a profile's figures, they let NaN and infinity through.
 */
public final class Totals implements Accumulator<Totals>, HoldsValues {
  private static final int VERSION = 1;

  private final Operand value;
  private final Summary summary = new Summary();
  private long count;

  public Totals(Operand value) {
    this.value = value;
  }

  @Override
  public void add(Batch batch) {
    Weighted present = Weighted.eachOnce(value.evaluate(batch).flatten()).withoutNulls();
    count += present.total();
    summary.add(present);
  }

  @Override
  public void merge(Totals later) {
    count += later.count;
    summary.merge(later.summary);
  }

  /** The values that are not NULL. Every other figure is null if there are none. */
  public long count() {
    return count;
  }

  @Override
  public Stream<Object> values() {
    return summary.bounds.keys().map(key -> key.toValue(value.type()));
  }

  public boolean hasNan() {
    return summary.nanCount > 0;
  }

  public @Nullable Object min() {
    return summary.bounds.min() == null && hasNan()
        ? (Object) Double.NaN
        : whole(summary.bounds.min());
  }

  public @Nullable Object max() {
    return hasNan() ? (Object) Double.NaN : whole(summary.bounds.max());
  }

  private @Nullable Object whole(@Nullable Key bound) {
    if (bound != null && bound.isTruncated()) {
      throw new PropolisException(
          ErrorCode.RULE_FAILED,
          "The least or greatest text is over "
              + Wording.count(Key.MAX_BYTES, "byte")
              + " long. Compare a substr of it.");
    }
    return bound == null ? null : bound.toValue(value.type());
  }

  /** A {@code Double} for floating point, and otherwise an exact {@code BigDecimal}. */
  public @Nullable Number sum() {
    if (!isFinite()) {
      return hasNan()
          ? Double.NaN
          : infinitePart(summary.bounds.min()) + infinitePart(summary.bounds.max());
    }
    Object sum = summary.moments.sum(value.type());
    return sum instanceof BigInteger whole ? new BigDecimal(whole) : (Number) sum;
  }

  private static double infinitePart(@Nullable Key bound) {
    double number = DoubleColumn.fromOrderKey(requireNonNull(bound).high());
    return Double.isInfinite(number) ? number : 0;
  }

  /** Of the same class as the sum. */
  public @Nullable Number mean() {
    if (sum() instanceof BigDecimal exact) {
      return exact.divide(BigDecimal.valueOf(count), new MathContext(2 * HiveType.MAX_PRECISION));
    }
    return isFinite() ? summary.moments.mean(value.type()) : sum();
  }

  /** The sample's, which needs two values, or else the population's. */
  public @Nullable Double stdDev(boolean ofSample) {
    if (count < (ofSample ? 2 : 1)) {
      return null;
    }
    double sample =
        isFinite() ? requireNonNullElse(summary.moments.stdDev(value.type()), 0.0) : Double.NaN;
    return ofSample ? sample : sample * Math.sqrt((count - 1.0) / (double) count);
  }

  private boolean isFinite() {
    return summary.nanCount + summary.infiniteCount == 0;
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    out.writeLong(count);
    summary.writeTo(out);
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    count = in.readLong();
    summary.readFrom(in);
  }
}
