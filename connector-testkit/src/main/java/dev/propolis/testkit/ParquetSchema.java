package dev.propolis.testkit;

import static org.apache.parquet.schema.ColumnOrder.typeDefined;
import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.listType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.mapType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;
import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REPEATED;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;
import static org.apache.parquet.schema.Types.buildGroup;
import static org.apache.parquet.schema.Types.primitive;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** The Parquet schema that Hive 4 gives a table. */
final class ParquetSchema {
  static final String LIST_ENTRY = "bag";
  static final String LIST_ELEMENT = "array_element";
  static final String MAP_ENTRY = "key_value";
  static final String MAP_KEY = "key";
  static final String MAP_VALUE = "value";

  /** By precision: the fewest bytes that hold so many digits and a sign. */
  private static final int[] DECIMAL_BYTES =
      IntStream.rangeClosed(0, 38)
          .map(digits -> BigInteger.TEN.pow(digits).bitLength() / 8 + 1)
          .toArray();

  private ParquetSchema() {}

  static MessageType of(TypeDescription rowType) {
    return new MessageType("hive_schema", members(rowType));
  }

  static int decimalBytes(TypeDescription decimal) {
    return DECIMAL_BYTES[decimal.getPrecision()];
  }

  private static List<Type> members(TypeDescription struct) {
    List<Type> members = new ArrayList<>();
    for (int i = 0; i < struct.getChildren().size(); i++) {
      members.add(field(struct.getFieldNames().get(i), struct.getChildren().get(i), OPTIONAL));
    }
    return members;
  }

  private static Type field(String name, TypeDescription type, Type.Repetition repetition) {
    return switch (type.getCategory()) {
      case BOOLEAN -> primitive(BOOLEAN, repetition).named(name);
      case BYTE -> primitive(INT32, repetition).as(intType(8, true)).named(name);
      case SHORT -> primitive(INT32, repetition).as(intType(16, true)).named(name);
      case INT -> primitive(INT32, repetition).named(name);
      case LONG -> primitive(INT64, repetition).named(name);
      // Hive 4.0 cannot read a column that has the newer default, the IEEE 754 order.
      case FLOAT -> primitive(FLOAT, repetition).columnOrder(typeDefined()).named(name);
      case DOUBLE -> primitive(DOUBLE, repetition).columnOrder(typeDefined()).named(name);
      case DECIMAL ->
          primitive(FIXED_LEN_BYTE_ARRAY, repetition)
              .length(decimalBytes(type))
              .as(decimalType(type.getScale(), type.getPrecision()))
              .named(name);
      case STRING, VARCHAR, CHAR -> primitive(BINARY, repetition).as(stringType()).named(name);
      case BINARY -> primitive(BINARY, repetition).named(name);
      case DATE -> primitive(INT32, repetition).as(dateType()).named(name);
      case TIMESTAMP -> primitive(INT96, repetition).named(name);
      case LIST -> buildGroup(repetition).as(listType()).addField(listEntry(type)).named(name);
      case MAP -> buildGroup(repetition).as(mapType()).addField(mapEntry(type)).named(name);
      case STRUCT -> new GroupType(repetition, name, members(type));
      default ->
          throw new IllegalArgumentException("Cannot write " + name + " " + type + " to Parquet");
    };
  }

  private static Type listEntry(TypeDescription list) {
    return new GroupType(
        REPEATED, LIST_ENTRY, field(LIST_ELEMENT, list.getChildren().get(0), OPTIONAL));
  }

  private static Type mapEntry(TypeDescription map) {
    return buildGroup(REPEATED)
        .as(MapKeyValueTypeAnnotation.getInstance())
        .addField(field(MAP_KEY, map.getChildren().get(0), REQUIRED))
        .addField(field(MAP_VALUE, map.getChildren().get(1), OPTIONAL))
        .named(MAP_ENTRY);
  }
}
