package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.Collection;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.TypeDescription;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.jspecify.annotations.Nullable;

/** Hands rows to parquet-java in the shape of {@link ParquetSchema}. */
final class ParquetRowEncoder extends WriteSupport<List<?>> {
  /** These tell a reader that timestamps need no shift of zone, and dates none of calendar. */
  private static final Map<String, String> FOOTER =
      Map.of(
          "writer.time.zone", "UTC",
          "writer.date.proleptic", "true",
          "writer.zone.conversion.legacy", "false",
          "writer.model.name", "4.0.1");

  private final TypeDescription rowType;

  @SuppressWarnings("NullAway.Init") // Parquet supplies it before each row group.
  private RecordConsumer out;

  ParquetRowEncoder(TypeDescription rowType) {
    this.rowType = rowType;
  }

  @Override
  @SuppressWarnings("deprecation") // Deprecated, yet abstract.
  public WriteContext init(Configuration conf) {
    return new WriteContext(ParquetSchema.of(rowType), FOOTER);
  }

  @Override
  public void prepareForWrite(RecordConsumer consumer) {
    out = consumer;
  }

  @Override
  public void write(List<?> row) {
    out.startMessage();
    writeMembers(rowType, row);
    out.endMessage();
  }

  private void writeMembers(TypeDescription struct, List<?> members) {
    List<String> names = struct.getFieldNames();
    List<TypeDescription> types = struct.getChildren();
    for (int i = 0; i < members.size(); i++) {
      writeField(names.get(i), i, types.get(i), members.get(i));
    }
  }

  private void writeField(String name, int index, TypeDescription type, @Nullable Object value) {
    if (value != null) {
      out.startField(name, index);
      writeValue(type, value);
      out.endField(name, index);
    }
  }

  private void writeValue(TypeDescription type, Object value) {
    switch (type.getCategory()) {
      case BOOLEAN -> out.addBoolean((Boolean) value);
      case BYTE, SHORT, INT -> out.addInteger(((Long) value).intValue());
      case LONG -> out.addLong((Long) value);
      case FLOAT -> out.addFloat((Float) value);
      case DOUBLE -> out.addDouble((Double) value);
      case DECIMAL -> writeBytes(fixedLength((BigDecimal) value, ParquetSchema.decimalBytes(type)));
      case STRING, VARCHAR, CHAR -> writeBytes(((String) value).getBytes(UTF_8));
      case BINARY -> writeBytes((byte[]) value);
      case DATE -> out.addInteger((int) ((LocalDate) value).toEpochDay());
      case TIMESTAMP -> writeBytes(int96((LocalDateTime) value));
      case LIST -> writeList(type.getChildren().get(0), (List<?>) value);
      case MAP -> writeMap(type.getChildren(), (Map<?, ?>) value);
      case STRUCT -> {
        out.startGroup();
        writeMembers(type, (List<?>) value);
        out.endGroup();
      }
      default -> throw new AssertionError(type);
    }
  }

  private void writeList(TypeDescription elementType, List<?> elements) {
    writeEntries(
        ParquetSchema.LIST_ENTRY,
        elements,
        element -> writeField(ParquetSchema.LIST_ELEMENT, 0, elementType, element));
  }

  private void writeMap(List<TypeDescription> keyAndValue, Map<?, ?> map) {
    writeEntries(
        ParquetSchema.MAP_ENTRY,
        map.entrySet(),
        entry -> {
          writeField(ParquetSchema.MAP_KEY, 0, keyAndValue.get(0), entry.getKey());
          writeField(ParquetSchema.MAP_VALUE, 1, keyAndValue.get(1), entry.getValue());
        });
  }

  private <T> void writeEntries(String name, Collection<T> entries, Consumer<T> writeEntry) {
    out.startGroup();
    if (!entries.isEmpty()) {
      out.startField(name, 0);
      for (T entry : entries) {
        out.startGroup();
        writeEntry.accept(entry);
        out.endGroup();
      }
      out.endField(name, 0);
    }
    out.endGroup();
  }

  private void writeBytes(byte[] bytes) {
    out.addBinary(Binary.fromConstantByteArray(bytes));
  }

  private static byte[] fixedLength(BigDecimal decimal, int length) {
    byte[] shortest = decimal.unscaledValue().toByteArray();
    byte[] padded = new byte[length];
    int padding = length - shortest.length;
    Arrays.fill(padded, 0, padding, (byte) (decimal.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, padded, padding, shortest.length);
    return padded;
  }

  /** Hive counts an INT96's days in the hybrid calendar, whatever the footer says. */
  private static byte[] int96(LocalDateTime timestamp) {
    GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    hybrid.clear();
    hybrid.set(timestamp.getYear(), timestamp.getMonthValue() - 1, timestamp.getDayOfMonth());
    LocalDate day = LocalDate.ofInstant(hybrid.toInstant(), ZoneOffset.UTC);
    return ByteBuffer.allocate(12)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(timestamp.toLocalTime().toNanoOfDay())
        .putInt((int) day.getLong(JulianFields.JULIAN_DAY))
        .array();
  }
}
