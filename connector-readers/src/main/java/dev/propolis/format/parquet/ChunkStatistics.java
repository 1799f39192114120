package dev.propolis.format.parquet;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.format.Extent;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads a chunk's statistics, as far as every writer is known to have got them right. */
final class ChunkStatistics {
  private ChunkStatistics() {}

  /**
   * Floats have no bounds here, since writers leave NaN out of them.
   *
   * @param hasTypeOrder whether the footer says that the newer bounds follow the type's own order
   */
  static Extent of(Leaf leaf, ColumnMetaData chunk, boolean hasTypeOrder) {
    Statistics statistics = chunk.getStatistics();
    if (statistics == null || leaf.meaning().isUnsigned()) {
      return Extent.UNKNOWN;
    }
    long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
    Extent counts = new Extent(null, null, nulls != 0, nulls != chunk.getNum_values());
    HiveType type = leaf.type();
    if (!type.isExactNumber() && !type.equals(HiveType.DATE) && !type.equals(HiveType.STRING)) {
      return counts;
    }
    if (hasTypeOrder && statistics.isSetMin_value() && statistics.isSetMax_value()) {
      return counts.between(
          decode(leaf, statistics.getMin_value()), decode(leaf, statistics.getMax_value()));
    }
    // The older bounds compare bytes as signed, which is wrong for text and for decimals in bytes.
    return isInteger(leaf) && statistics.isSetMin() && statistics.isSetMax()
        ? counts.between(decode(leaf, statistics.getMin()), decode(leaf, statistics.getMax()))
        : counts;
  }

  private static boolean isInteger(Leaf leaf) {
    return leaf.physical() == Type.INT32 || leaf.physical() == Type.INT64;
  }

  private static @Nullable Object decode(Leaf leaf, byte[] bound) {
    if (leaf.width() != 0 && bound.length != leaf.width()) {
      return null;
    }
    byte[] padded = Arrays.copyOf(bound, bound.length + Cursor.PADDING);
    HiveType raw = leaf.meaning().rawType();
    FlatColumn stored =
        isInteger(leaf)
            ? new LongColumn(
                raw,
                new long[] {
                  bound.length == Integer.BYTES ? Cursor.intAt(padded, 0) : Cursor.longAt(padded, 0)
                },
                1,
                null)
            : new BytesColumn(raw, padded, new int[1], new int[] {bound.length}, 1, null);
    // A date is taken as stored, so that one in the old calendar is seen to be old.
    return (raw.equals(HiveType.DATE) ? stored : leaf.meaning().interpret().apply(stored)).get(0);
  }
}
