package dev.propolis.type;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A Hive data type. Two types are equal when Hive spells them alike. */
public final class HiveType implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The most digits that a decimal holds. */
  public static final int MAX_PRECISION = 38;

  public static final HiveType BOOLEAN = simple(Kind.BOOLEAN);
  public static final HiveType TINYINT = simple(Kind.TINYINT);
  public static final HiveType SMALLINT = simple(Kind.SMALLINT);
  public static final HiveType INT = simple(Kind.INT);
  public static final HiveType BIGINT = simple(Kind.BIGINT);
  public static final HiveType FLOAT = simple(Kind.FLOAT);
  public static final HiveType DOUBLE = simple(Kind.DOUBLE);
  public static final HiveType STRING = simple(Kind.STRING);
  public static final HiveType BINARY = simple(Kind.BINARY);
  public static final HiveType DATE = simple(Kind.DATE);
  public static final HiveType TIMESTAMP = simple(Kind.TIMESTAMP);

  /** A type without its parameters. */
  public enum Kind {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    STRING,
    VARCHAR,
    CHAR,
    BINARY,
    DATE,
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT,
    /** Anything else, such as a union or a timestamp with local time zone. */
    OTHER
  }

  private final Kind kind;
  private final String spelling;
  private final int size;
  private final int scale;
  private final List<Field> children;

  private HiveType(Kind kind, String spelling, int size, int scale, List<Field> children) {
    this.kind = kind;
    this.spelling = spelling;
    this.size = size;
    this.scale = scale;
    this.children = List.copyOf(children);
  }

  private static HiveType simple(Kind kind) {
    return new HiveType(kind, kind.name().toLowerCase(Locale.ROOT), 0, 0, List.of());
  }

  /** Reads a type as the metastore spells it. Text that is no known type is {@link Kind#OTHER}. */
  public static HiveType parse(String text) {
    return TypeParser.parse(text);
  }

  public static HiveType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new IllegalArgumentException("Hive has no decimal(" + precision + "," + scale + ")");
    }
    return new HiveType(
        Kind.DECIMAL, "decimal(" + precision + "," + scale + ")", precision, scale, List.of());
  }

  public static HiveType varchar(int length) {
    return new HiveType(Kind.VARCHAR, "varchar(" + length + ")", length, 0, List.of());
  }

  /** Hive's {@code char(length)}. */
  public static HiveType fixedChar(int length) {
    return new HiveType(Kind.CHAR, "char(" + length + ")", length, 0, List.of());
  }

  public static HiveType array(HiveType element) {
    return new HiveType(
        Kind.ARRAY, "array<" + element + ">", 0, 0, List.of(new Field("element", element)));
  }

  public static HiveType map(HiveType key, HiveType value) {
    List<Field> children = List.of(new Field("key", key), new Field("value", value));
    return new HiveType(Kind.MAP, "map<" + key + "," + value + ">", 0, 0, children);
  }

  public static HiveType struct(List<Field> members) {
    String spelling =
        members.stream()
            .map(member -> member.name() + ":" + member.type())
            .collect(joining(",", "struct<", ">"));
    return new HiveType(Kind.STRUCT, spelling, 0, 0, members);
  }

  /** A type that has no values here, known by its name alone. */
  public static HiveType other(String name) {
    return new HiveType(Kind.OTHER, name, 0, 0, List.of());
  }

  public Kind kind() {
    return kind;
  }

  /** The most digits that a value of an integer or decimal type has. */
  public int precision() {
    return switch (kind) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      case DECIMAL -> size;
      default -> throw new IllegalStateException(this + " has no precision");
    };
  }

  /** The digits after the point of a decimal, and 0 for every other type. */
  public int scale() {
    return scale;
  }

  /** The most code points that a value holds: the declared length of a char or varchar. */
  public int maxLength() {
    return kind == Kind.CHAR || kind == Kind.VARCHAR ? size : Integer.MAX_VALUE;
  }

  /** A struct's members, an array's {@code element}, or a map's {@code key} and {@code value}. */
  public List<Field> children() {
    return children;
  }

  public boolean isInteger() {
    return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
  }

  /** Whether this is an integer or decimal type. */
  public boolean isExactNumber() {
    return isInteger() || kind == Kind.DECIMAL;
  }

  public boolean isFloatingPoint() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  public boolean isNumber() {
    return isExactNumber() || isFloatingPoint();
  }

  /** Whether this is string, varchar or char. */
  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
  }

  /** Whether this is date or timestamp. */
  public boolean isTemporal() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /** Whether a value is one plain thing: neither nested nor of an unknown type. */
  public boolean isScalar() {
    return isNumber() || isText() || isTemporal() || kind == Kind.BOOLEAN || kind == Kind.BINARY;
  }

  /** Whether this is an array, a map or a struct. */
  public boolean isNested() {
    return kind == Kind.ARRAY || kind == Kind.MAP || kind == Kind.STRUCT;
  }

  /** Whether values of this type are read: it is not, and holds no, {@link Kind#OTHER}. */
  public boolean isReadable() {
    return kind != Kind.OTHER && children.stream().allMatch(child -> child.type().isReadable());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HiveType that && kind == that.kind && spelling.equals(that.spelling);
  }

  @Override
  public int hashCode() {
    return spelling.hashCode();
  }

  /** The type as Hive spells it, such as {@code array<decimal(10,2)>}. */
  @Override
  public String toString() {
    return spelling;
  }
}
