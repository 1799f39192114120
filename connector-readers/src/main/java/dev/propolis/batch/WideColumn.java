package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values of two longs, which sort by the signed high one and then the unsigned low one: timestamps
 * (wall-clock seconds since 1970, and nanoseconds) and decimals of over 18 digits (the halves of
 * the unscaled value).
 */
public final class WideColumn extends FlatColumn {
  private final long[] highs;
  private final long[] lows;

  public WideColumn(
      HiveType type, long[] highs, long[] lows, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.highs = highs;
    this.lows = lows;
  }

  static WideColumn encode(HiveType type, List<Object> values) {
    long[] highs = new long[values.size()];
    long[] lows = new long[values.size()];
    for (int row = 0; row < highs.length; row++) {
      if (values.get(row) instanceof LocalDateTime time) {
        highs[row] = time.toEpochSecond(ZoneOffset.UTC);
        lows[row] = time.get(ChronoField.NANO_OF_SECOND);
      } else {
        BigInteger unscaled =
            ((BigDecimal) values.get(row)).movePointRight(type.scale()).toBigIntegerExact();
        highs[row] = unscaled.shiftRight(Long.SIZE).longValueExact();
        lows[row] = unscaled.longValue();
      }
    }
    return new WideColumn(type, highs, lows, highs.length, null);
  }

  /** The 128-bit integer with these halves. */
  public static BigInteger toBigInteger(long high, long low) {
    return high == low >> 63
        ? BigInteger.valueOf(low)
        : new BigInteger(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }

  public static int compare(long high, long low, long otherHigh, long otherLow) {
    return high != otherHigh ? Long.compare(high, otherHigh) : Long.compareUnsigned(low, otherLow);
  }

  @Override
  public int compare(int row, FlatColumn other, int otherRow) {
    WideColumn that = (WideColumn) other;
    return compare(highs[row], lows[row], that.highs[otherRow], that.lows[otherRow]);
  }

  public long[] highs() {
    return highs;
  }

  public long[] lows() {
    return lows;
  }

  @Override
  public Object value(int row) {
    return type().kind() == HiveType.Kind.TIMESTAMP
        ? LocalDateTime.ofEpochSecond(highs[row], (int) lows[row], ZoneOffset.UTC)
        : new BigDecimal(toBigInteger(highs[row], lows[row]), type().scale());
  }

  @Override
  FlatColumn gather(int[] rows, int count, boolean @Nullable [] mask) {
    return new WideColumn(
        type(), Gather.select(highs, rows, count), Gather.select(lows, rows, count), count, mask);
  }
}
