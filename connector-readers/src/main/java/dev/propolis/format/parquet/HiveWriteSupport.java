package dev.propolis.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.convert.Misfit;
import dev.propolis.convert.Times;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;

/** Hands parquet-java each value of a record, in {@link HiveLayout}. */
final class HiveWriteSupport extends WriteSupport<List<?>> {
  private final List<Field> columns;
  private final ZoneId serverZone;
  private Consumer<Collection<?>> record = values -> {};

  HiveWriteSupport(List<Field> columns, ZoneId serverZone) {
    this.columns = columns;
    this.serverZone = serverZone;
  }

  @Override
  public WriteContext init(ParquetConfiguration settings) {
    return new WriteContext(HiveLayout.of(columns), WriterClock.footerOf(serverZone));
  }

  @Override
  @SuppressWarnings("deprecation") // It is abstract all the same.
  public WriteContext init(Configuration settings) {
    return init(new PlainParquetConfiguration());
  }

  @Override
  public void prepareForWrite(RecordConsumer out) {
    Consumer<Collection<?>> members =
        members(out, columns.stream().map(Field::name).toList(), columns);
    record =
        values -> {
          out.startMessage();
          members.accept(values);
          out.endMessage();
        };
  }

  @Override
  public void write(List<?> values) {
    record.accept(values);
  }

  private Consumer<Collection<?>> members(
      RecordConsumer out, List<String> names, List<Field> fields) {
    List<Consumer<Object>> writers = fields.stream().map(field -> writerOf(out, field)).toList();
    return values -> {
      int index = 0;
      for (Object value : values) {
        if (value != null) {
          out.startField(names.get(index), index);
          writers.get(index).accept(value);
          out.endField(names.get(index), index);
        }
        index++;
      }
    };
  }

  private Consumer<Object> writerOf(RecordConsumer out, Field field) {
    HiveType type = field.type();
    return switch (type.kind()) {
      case BOOLEAN -> value -> out.addBoolean((Boolean) value);
      case TINYINT, SMALLINT, INT -> value -> out.addInteger(((Number) value).intValue());
      case BIGINT -> value -> out.addLong((Long) value);
      case FLOAT -> value -> out.addFloat((Float) value);
      case DOUBLE -> value -> out.addDouble((Double) value);
      case DATE -> value -> out.addInteger((int) ((LocalDate) value).toEpochDay());
      case DECIMAL -> {
        int width = HiveLayout.widthOf(type);
        yield bytes(out, value -> signExtended(((BigDecimal) value).unscaledValue(), width));
      }
      case STRING, VARCHAR, CHAR -> bytes(out, value -> ((String) value).getBytes(UTF_8));
      case BINARY -> bytes(out, value -> (byte[]) value);
      case TIMESTAMP -> bytes(out, value -> int96(field, (LocalDateTime) value));
      case ARRAY ->
          repeated(
              out,
              HiveLayout.LIST_ENTRY,
              members(out, List.of(HiveLayout.ELEMENT), field.children()),
              value -> ((List<?>) value).stream().map(Collections::singletonList));
      case MAP ->
          repeated(
              out,
              HiveLayout.MAP_ENTRY,
              members(out, List.of(HiveLayout.KEY, HiveLayout.VALUE), field.children()),
              value ->
                  ((Map<?, ?>) value)
                      .entrySet().stream()
                          .map(entry -> Arrays.asList(entry.getKey(), entry.getValue())));
      case STRUCT, OTHER -> {
        Consumer<Collection<?>> members =
            members(out, type.children().stream().map(Field::name).toList(), field.children());
        yield value -> group(out, members, ((Map<?, ?>) value).values());
      }
    };
  }

  private static Consumer<Object> bytes(RecordConsumer out, Function<Object, byte[]> encoding) {
    return value -> out.addBinary(Binary.fromConstantByteArray(encoding.apply(value)));
  }

  private static void group(
      RecordConsumer out, Consumer<Collection<?>> members, Collection<?> values) {
    out.startGroup();
    members.accept(values);
    out.endGroup();
  }

  private static Consumer<Object> repeated(
      RecordConsumer out,
      String name,
      Consumer<Collection<?>> members,
      Function<Object, Stream<List<?>>> entriesOf) {
    return value -> {
      List<List<?>> entries = entriesOf.apply(value).toList();
      out.startGroup();
      // Parquet allows no field without a value.
      if (!entries.isEmpty()) {
        out.startField(name, 0);
        entries.forEach(entry -> group(out, members, entry));
        out.endField(name, 0);
      }
      out.endGroup();
    };
  }

  private static byte[] signExtended(BigInteger number, int width) {
    byte[] fewest = number.toByteArray();
    byte[] all = new byte[width];
    Arrays.fill(all, (byte) (fewest[0] >> 7));
    System.arraycopy(fewest, 0, all, width - fewest.length, fewest.length);
    return all;
  }

  /** As Hive stores it: the instant that the wall clock is in its zone, in the hybrid calendar. */
  private byte[] int96(Field field, LocalDateTime time) {
    ZonedDateTime zoned = time.atZone(serverZone);
    if (!zoned.toLocalDateTime().equals(time)) {
      throw new Misfit(field, "is a time that the clocks skip in the server's zone, " + serverZone);
    }
    long day = Math.floorDiv(zoned.toEpochSecond(), Times.SECONDS_PER_DAY);
    long hybridDay = Times.toHybridDay(day);
    if (Times.fromHybridDay(hybridDay) != day) {
      throw new Misfit(field, "is from 5 to 14 October 1582, which Hive's Parquet timestamps skip");
    }
    long second = zoned.toEpochSecond() - day * Times.SECONDS_PER_DAY;
    return ByteBuffer.allocate(Leaf.INT96_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(TimeUnit.SECONDS.toNanos(second) + time.get(ChronoField.NANO_OF_SECOND))
        .putInt((int) (hybridDay + Times.EPOCH_JULIAN_DAY))
        .array();
  }
}
