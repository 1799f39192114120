package dev.propolis.format.parquet;

import dev.propolis.batch.FlatColumn;
import dev.propolis.type.HiveType;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.parquet.format.Type;

/**
 * A scalar column of a file.
 *
 * @param index its place among the chunks of a row group
 * @param physical how its values are stored
 * @param fixedLength the size of a fixed-length byte array
 * @param definition the definition level of a value that is there
 * @param repetition how many lists lie around it
 * @param meaning what the stored values stand for
 */
record Leaf(
    int index, Type physical, int fixedLength, int definition, int repetition, Meaning meaning)
    implements Node {
  static final int INT96_BYTES = Long.BYTES + Integer.BYTES;

  /**
   * What stored values stand for.
   *
   * @param type the Hive type that they have
   * @param rawType the type under which the decoder hands them out
   * @param interpret turns those into values of {@code type}
   * @param isUnsigned whether large values become NULL, of which statistics know nothing
   */
  record Meaning(
      HiveType type, HiveType rawType, UnaryOperator<FlatColumn> interpret, boolean isUnsigned) {
    Meaning(HiveType type, HiveType rawType, UnaryOperator<FlatColumn> interpret) {
      this(type, rawType, interpret, false);
    }

    static Meaning asStored(HiveType type) {
      return new Meaning(type, type, UnaryOperator.identity());
    }
  }

  @Override
  public HiveType type() {
    return meaning.type();
  }

  @Override
  public Stream<Leaf> leaves() {
    return Stream.of(this);
  }

  boolean optional() {
    return definition > 0;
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
