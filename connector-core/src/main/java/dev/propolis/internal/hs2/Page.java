package dev.propolis.internal.hs2;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.propolis.batch.Column;
import dev.propolis.batch.Columns;
import dev.propolis.convert.HiveText;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.PartitionNames;
import dev.propolis.internal.thrift.ThriftSocket;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.thrift.TBaseHelper;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.transport.TMemoryInputTransport;
import org.jspecify.annotations.Nullable;

/** The rows of one reply, column by column, as the server sent them. */
final class Page {
  private final List<Values> columns;
  private final long bytes;

  private record Values(List<?> list, BitSet nulls) {
    Values(List<?> list, byte[] nulls) {
      this(list, BitSet.valueOf(nulls));
    }

    static Values of(TColumn column) {
      return switch (column.getSetField()) {
        case BOOL_VAL ->
            new Values(column.getBoolVal().getValues(), column.getBoolVal().getNulls());
        case BYTE_VAL ->
            new Values(column.getByteVal().getValues(), column.getByteVal().getNulls());
        case I16_VAL -> new Values(column.getI16Val().getValues(), column.getI16Val().getNulls());
        case I32_VAL -> new Values(column.getI32Val().getValues(), column.getI32Val().getNulls());
        case I64_VAL -> new Values(column.getI64Val().getValues(), column.getI64Val().getNulls());
        case DOUBLE_VAL ->
            new Values(column.getDoubleVal().getValues(), column.getDoubleVal().getNulls());
        case STRING_VAL ->
            new Values(column.getStringVal().getValues(), column.getStringVal().getNulls());
        case BINARY_VAL ->
            new Values(column.getBinaryVal().getValues(), column.getBinaryVal().getNulls());
      };
    }

    @Nullable Object get(int row) {
      return nulls.get(row) ? null : list.get(row);
    }
  }

  private Page(List<TColumn> sent) {
    columns = sent.stream().map(Values::of).toList();
    bytes =
        columns.stream().flatMap(column -> column.list().stream()).mapToLong(Page::bytesOf).sum();
  }

  static Page of(TRowSet rows) throws TException {
    if (!rows.isSetBinaryColumns()) {
      return new Page(requireNonNullElse(rows.getColumns(), List.of()));
    }
    // With hive.server2.thrift.resultset.serialize.in.tasks, the columns come packed.
    TCompactProtocol packed =
        new TCompactProtocol(
            new TMemoryInputTransport(ThriftSocket.LIMITS, rows.getBinaryColumns()));
    List<TColumn> columns = new ArrayList<>();
    while (columns.size() < rows.getColumnCount()) {
      TColumn column = new TColumn();
      column.read(packed);
      columns.add(column);
    }
    return new Page(columns);
  }

  private static long bytesOf(Object value) {
    return value instanceof String text
        ? Integer.BYTES + text.length()
        : value instanceof ByteBuffer binary ? Integer.BYTES + binary.remaining() : Long.BYTES;
  }

  int size() {
    return columns.isEmpty() ? 0 : columns.get(0).list().size();
  }

  /** Roughly what the values took on the wire. */
  long bytes() {
    return bytes;
  }

  List<@Nullable String> texts(int row) {
    List<@Nullable String> texts = new ArrayList<>();
    columns.forEach(column -> texts.add(Objects.toString(column.get(row), null)));
    return texts;
  }

  /** Some rows of a column, in the type that the table was described with. */
  Column column(int index, Field field, boolean isPartitionKey, int from, int to) {
    List<@Nullable Object> values = new ArrayList<>(to - from);
    try {
      for (int row = from; row < to; row++) {
        Object sent = columns.get(index).get(row);
        boolean isNull = sent == null || (isPartitionKey && sent.equals(PartitionNames.NULL_VALUE));
        values.add(isNull ? null : typed(field.type(), requireNonNull(sent)));
      }
      return Columns.of(field.type(), values);
    } catch (RuntimeException mayQuoteTheValue) {
      throw new PropolisException(
          ErrorCode.SCHEMA_MISMATCH,
          "HiveServer2 sent a value for column "
              + field.name()
              + " that is no "
              + field.type()
              + ". Run again if the table was being altered, or else leave the column out.");
    }
  }

  private static Object typed(HiveType type, Object sent) {
    if (sent instanceof String text) {
      return type.isText()
          ? text
          : type.isNested()
              ? requireNonNull(NestedText.parse(type, text))
              : requireNonNull(HiveText.parse(type, text));
    }
    if (sent instanceof ByteBuffer binary) {
      return TBaseHelper.byteBufferToByteArray(binary);
    }
    if (sent instanceof Double != type.isFloatingPoint()) {
      throw new IllegalArgumentException();
    }
    // A float is sent as the double that has its digits.
    return type.equals(HiveType.FLOAT) ? (Object) ((Double) sent).floatValue() : sent;
  }
}
