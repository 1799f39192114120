package dev.propolis.format.parquet;

import dev.propolis.format.RandomValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.parquet.io.api.Binary;

/**
 * One way to store a Hive type in Parquet.
 *
 * @param declaration the schema text, with {@code %s} for the name
 * @param hiveType the type that the decoder should report
 * @param generator makes a stored value
 * @param meaning the Java value that a stored value stands for
 */
record ColumnKind(
    String declaration,
    String hiveType,
    Function<Random, Object> generator,
    Function<Object, Object> meaning) {
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final long NANOS_PER_DAY = 86_400_000_000_000L;

  static final ColumnKind BOOLEAN = plain("boolean %s", "boolean", Random::nextBoolean);
  static final ColumnKind INT = plain("int32 %s", "int", r -> (int) RandomValues.anyLong(r));
  static final ColumnKind BIGINT = plain("int64 %s", "bigint", RandomValues::anyLong);
  static final ColumnKind FLOAT =
      plain("float %s", "float", r -> (float) RandomValues.anyDouble(r));
  static final ColumnKind DOUBLE = plain("double %s", "double", RandomValues::anyDouble);
  static final ColumnKind STRING =
      new ColumnKind(
          "binary %s (STRING)",
          "string",
          r -> Binary.fromString(RandomValues.text(r, 20)),
          v -> ((Binary) v).toStringUsingUTF8());
  static final ColumnKind BINARY = binary("binary %s", r -> RandomValues.bytes(r, r.nextInt(12)));
  static final ColumnKind FIXED =
      binary("fixed_len_byte_array(5) %s", r -> RandomValues.bytes(r, 5));

  static final List<ColumnKind> ALL =
      List.of(
          BOOLEAN,
          INT,
          BIGINT,
          FLOAT,
          DOUBLE,
          STRING,
          BINARY,
          FIXED,
          plain("int32 %s (INTEGER(8,true))", "int", r -> r.nextInt(-128, 128)),
          plain("int32 %s (INTEGER(16,true))", "int", r -> r.nextInt(-32_768, 32_768)),
          new ColumnKind(
              "int32 %s (INTEGER(32,false))", "int", Random::nextInt, v -> (int) v < 0 ? null : v),
          new ColumnKind(
              "int32 %s (DATE)",
              "date", r -> r.nextInt(-100_000, 2_000_000), v -> LocalDate.ofEpochDay((int) v)),
          new ColumnKind(
              "int32 %s (DECIMAL(9,2))",
              "decimal(9,2)",
              r -> RandomValues.unscaled(r, 9).intValue(),
              v -> BigDecimal.valueOf((int) v, 2)),
          new ColumnKind(
              "int64 %s (DECIMAL(18,4))",
              "decimal(18,4)",
              r -> RandomValues.unscaled(r, 18).longValue(),
              v -> BigDecimal.valueOf((long) v, 4)),
          decimal(0, 12),
          decimal(0, 38),
          decimal(3, 6),
          decimal(7, 15),
          decimal(8, 18),
          decimal(9, 19),
          decimal(16, 10),
          decimal(16, 38),
          timestamp("MILLIS", ChronoUnit.MILLIS),
          timestamp("MICROS", ChronoUnit.MICROS),
          timestamp("NANOS", ChronoUnit.NANOS),
          new ColumnKind("int96 %s", "timestamp", ColumnKind::int96, ColumnKind::fromInt96));

  private static ColumnKind plain(
      String declaration, String type, Function<Random, Object> generator) {
    return new ColumnKind(declaration, type, generator, v -> v);
  }

  private static ColumnKind binary(String declaration, Function<Random, byte[]> bytes) {
    return new ColumnKind(
        declaration,
        "binary",
        r -> Binary.fromConstantByteArray(bytes.apply(r)),
        v -> ByteBuffer.wrap(((Binary) v).getBytes()));
  }

  /** A decimal in a fixed number of bytes, or in as few as it needs if that number is 0. */
  private static ColumnKind decimal(int width, int precision) {
    String physical = width == 0 ? "binary" : "fixed_len_byte_array(" + width + ")";
    return new ColumnKind(
        physical + " %s (DECIMAL(" + precision + ",3))",
        "decimal(" + precision + ",3)",
        r -> signExtended(RandomValues.unscaled(r, precision), width),
        v -> new BigDecimal(new BigInteger(((Binary) v).getBytes()), 3));
  }

  private static Binary signExtended(BigInteger value, int width) {
    byte[] shortest = value.toByteArray();
    byte[] bytes = new byte[Math.max(width, shortest.length)];
    Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, bytes, bytes.length - shortest.length, shortest.length);
    return Binary.fromConstantByteArray(bytes);
  }

  private static ColumnKind timestamp(String name, ChronoUnit unit) {
    return new ColumnKind(
        "int64 %s (TIMESTAMP(" + name + ",false))",
        "timestamp",
        RandomValues::anyLong,
        v -> EPOCH.plus((long) v, unit));
  }

  private static Binary int96(Random random) {
    return Binary.fromConstantByteArray(
        ByteBuffer.allocate(12)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(random.nextLong(NANOS_PER_DAY))
            .putInt(random.nextInt(2_300_000, 5_000_000))
            .array());
  }

  private static LocalDateTime fromInt96(Object stored) {
    ByteBuffer bytes = ByteBuffer.wrap(((Binary) stored).getBytes()).order(ByteOrder.LITTLE_ENDIAN);
    return EPOCH.plusNanos(bytes.getLong(0)).plusDays(bytes.getInt(8) - 2_440_588L);
  }

  @Override
  public String toString() {
    return declaration.replace(" %s", "");
  }
}
