package dev.propolis.format.parquet;

import dev.propolis.batch.FlatColumn;
import dev.propolis.type.HiveType;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.Type;

/**
 * A scalar column of a file.
 *
 * @param index its place among the chunks of a row group
 * @param physical how its values are stored
 * @param fixedLength the size of a fixed-length byte array
 * @param optional whether it may hold NULL
 * @param meaning what the stored values stand for
 */
record Leaf(int index, Type physical, int fixedLength, boolean optional, Meaning meaning) {
  private static final int INT96_BYTES = 12;

  /**
   * What stored values stand for.
   *
   * @param type the Hive type that they have
   * @param rawType the type under which the decoder hands them out
   * @param interpret turns those into values of {@code type}
   */
  record Meaning(HiveType type, HiveType rawType, UnaryOperator<FlatColumn> interpret) {
    static Meaning asStored(HiveType type) {
      return new Meaning(type, type, UnaryOperator.identity());
    }
  }

  /** The bytes that one value takes in the plain encoding, or 0 where that varies. */
  int width() {
    return switch (physical) {
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT96_BYTES;
      case FIXED_LEN_BYTE_ARRAY -> fixedLength;
      case BOOLEAN, BYTE_ARRAY -> 0;
    };
  }
}
