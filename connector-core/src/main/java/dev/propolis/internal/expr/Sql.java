package dev.propolis.internal.expr;

import static java.util.stream.Collectors.joining;

import dev.propolis.convert.HiveText;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;

/** Writes HiveQL in which no name or text can be taken for anything else. */
public final class Sql {
  private final Schema schema;
  private final Function<Field, String> columns;

  Sql(Schema schema, Function<Field, String> columns) {
    this.schema = schema;
    this.columns = columns;
  }

  public static String name(String name) {
    // The server replaces these before it parses, and inside backticks nothing can escape them.
    if (name.contains("${")) {
      throw new PropolisException(
          ErrorCode.HIVESERVER2_ERROR,
          "HiveServer2 would take the name "
              + name
              + " for a variable. Rename it, or leave it out.");
    }
    return "`" + name.replace("`", "``") + "`";
  }

  /** A column, or a member of a struct under its dotted name. A view's column may hold a dot. */
  public static String path(Field field, Schema schema) {
    return schema.fields().contains(field)
        ? name(field.name())
        : Arrays.stream(field.name().split("\\.", -1)).map(Sql::name).collect(joining("."));
  }

  /** Escapes all but plain signs, as the server strips comments and fills in variables first. */
  static String text(String value) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      if (next < 0x80 && (Character.isLetterOrDigit(next) || " .,:_%/@+-".indexOf(next) >= 0)) {
        quoted.append(next);
      } else {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
      }
    }
    return quoted.append('\'').toString();
  }

  String of(Expr expression) {
    if (expression instanceof Expr.ColumnRef column) {
      return columns.apply(schema.field(column.name()));
    }
    if (expression instanceof Expr.Literal literal) {
      return of(literal);
    }
    if (expression instanceof Expr.Compare compare) {
      return "("
          + against(compare.right(), compare.left())
          + " "
          + compare.comparison().symbol
          + " "
          + against(compare.left(), compare.right())
          + ")";
    }
    if (expression instanceof Expr.In in) {
      return in(in);
    }
    if (expression instanceof Expr.Like like) {
      return like(like);
    }
    if (expression instanceof Expr.IsNull isNull) {
      return "(" + of(isNull.value()) + " IS NULL)";
    }
    if (expression instanceof Expr.Not not) {
      return "(NOT " + of(not.operand()) + ")";
    }
    return joined(expression.children(), expression instanceof Expr.And ? " AND " : " OR ");
  }

  /** A constant in the type of the column beside it. A strict server refuses a number in quotes. */
  private String against(Expr other, Expr value) {
    if (other instanceof Expr.ColumnRef column
        && value instanceof Expr.Literal literal
        && literal.value() != null) {
      HiveType type = schema.field(column.name()).type();
      String written = literal.value().toString();
      if (type.isFloatingPoint()) {
        return "CAST(" + text(written) + " AS " + type + ")";
      }
      if (type.isExactNumber() && literal.type().isText()) {
        return of(new Expr.Literal(type, HiveText.parseNumber(written)));
      }
      if (type.kind() == HiveType.Kind.CHAR && literal.type().isText()) {
        return text(written.replaceFirst(" +$", ""));
      }
    }
    return of(value);
  }

  /** Hive's IN, unlike its =, tells the two zeros apart. */
  private String in(Expr.In in) {
    boolean floats =
        in.value() instanceof Expr.ColumnRef column
            && schema.field(column.name()).type().isFloatingPoint();
    return in.list().stream()
        .map(item -> against(in.value(), item))
        .collect(joining(", ", "(" + of(in.value()) + (floats ? " + 0" : "") + " IN (", "))"));
  }

  /** Hive's LIKE breaks characters above U+FFFF in two. */
  private String like(Expr.Like like) {
    return "("
        + of(like.value())
        + (like.pattern().codePoints().allMatch(Character::isBmpCodePoint)
            ? " LIKE " + text(like.pattern())
            : " RLIKE " + text(LikePattern.toRegex(like.pattern())))
        + ")";
  }

  private String joined(List<Expr> parts, String separator) {
    return parts.stream().map(this::of).collect(joining(separator, "(", ")"));
  }

  private static String of(Expr.Literal literal) {
    Object value = literal.value();
    if (value instanceof String text) {
      return text(text);
    }
    if (value instanceof Double number) {
      return Double.isFinite(number) ? number + "D" : "CAST('" + number + "' AS DOUBLE)";
    }
    String plain = String.valueOf(PlainValues.of(value));
    return literal.type().isTemporal() ? literal.type() + " " + text(plain) : plain;
  }
}
