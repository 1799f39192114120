package dev.propolis.internal.expr;

import static java.util.stream.Collectors.joining;

import dev.propolis.convert.HiveText;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.function.Functions;
import dev.propolis.internal.expr.function.Value;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Writes HiveQL in which no name or text can be taken for anything else. */
public final class Sql {
  private final UnaryOperator<String> columns;
  private final Function<Expr, HiveType> types;

  private Sql(UnaryOperator<String> columns, Function<Expr, HiveType> types) {
    this.columns = columns;
    this.types = types;
  }

  /** For an expression that is known to fit the table. */
  static Sql forTable(Schema schema, Function<Field, String> columns) {
    Binder binder = new Binder(schema, oddity -> {});
    return new Sql(
        name -> columns.apply(schema.field(name)),
        value ->
            value instanceof Expr.ColumnRef column
                ? schema.field(column.name()).type()
                : binder.value(value).type());
  }

  /** A text that needs no table, and is equal only for expressions that mean the same. */
  static String canonical(Expr expression) {
    return new Sql(Sql::quoted, value -> Value.VOID).of(expression);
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
    return quoted(name);
  }

  private static String quoted(String name) {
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
      return columns.apply(column.name());
    }
    if (expression instanceof Expr.Literal literal) {
      return of(literal);
    }
    if (expression instanceof Expr.Compare compare) {
      return "("
          + side(compare.right(), compare.left())
          + " "
          + compare.comparison().symbol
          + " "
          + side(compare.left(), compare.right())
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
    if (expression instanceof Expr.Call call) {
      return call(call.function(), call.children());
    }
    if (expression instanceof Expr.Cast cast) {
      return cast(of(cast.value()), cast.type());
    }
    if (expression instanceof Expr.Member member) {
      return of(member.struct()) + "." + name(member.name());
    }
    if (expression instanceof Expr.Shift shift) {
      return "("
          + of(shift.time())
          + " "
          + shift.sign()
          + " INTERVAL ("
          + cast(of(shift.amount()), HiveType.INT)
          + ") "
          + Expr.Shift.singular(shift.unit())
          + ")";
    }
    if (expression instanceof Expr.Aggregate aggregate) {
      return aggregate.name()
          + (aggregate.distinct() ? "(DISTINCT " : "(")
          + (aggregate.children().isEmpty() ? "*" : of(aggregate.children().get(0)))
          + ")";
    }
    return joined(expression.children(), expression instanceof Expr.And ? " AND " : " OR ");
  }

  private String call(String function, List<Expr> arguments) {
    return switch (function) {
      case "+", "-", "*", "/", "%", Functions.DIV, Functions.RLIKE ->
          joined(arguments, " " + function.strip() + " ");
      case Functions.NEGATE -> "(- " + of(arguments.get(0)) + ")";
      case Functions.ELEMENT -> of(arguments.get(0)) + "[" + of(arguments.get(1)) + "]";
      case Functions.CASE -> choice(arguments);
      default -> function + joined(arguments, ", ");
    };
  }

  private String choice(List<Expr> parts) {
    StringBuilder sql = new StringBuilder("(CASE");
    for (int i = 0; i < parts.size(); i++) {
      sql.append(i == parts.size() - 1 ? " ELSE " : i % 2 == 0 ? " WHEN " : " THEN ")
          .append(of(parts.get(i)));
    }
    return sql.append(" END)").toString();
  }

  private static String cast(String value, HiveType type) {
    return "CAST(" + value + " AS " + type + ")";
  }

  private String side(Expr other, Expr value) {
    return value instanceof Expr.Literal ? against(types.apply(other), value) : of(value);
  }

  /** A constant in the type of the value beside it. A strict server refuses a number in quotes. */
  private String against(HiveType type, Expr value) {
    if (value instanceof Expr.Literal literal && literal.value() != null) {
      String written = Literals.spelling(literal.value());
      if (type.isFloatingPoint()) {
        return cast(text(written), type);
      }
      if (type.isExactNumber() && literal.type().isText()) {
        return String.valueOf(PlainValues.of(HiveText.parseNumber(written)));
      }
      if (type.kind() == HiveType.Kind.CHAR && literal.type().isText()) {
        return text(written.replaceFirst(" +$", ""));
      }
    }
    return of(value);
  }

  /** Hive's IN, unlike its =, tells the two zeros apart. */
  private String in(Expr.In in) {
    HiveType type = types.apply(in.value());
    return in.list().stream()
        .map(item -> against(type, item))
        .collect(
            joining(
                ", ",
                "(" + of(in.value()) + (type.isFloatingPoint() ? " + 0" : "") + " IN (",
                "))"));
  }

  /** Hive's LIKE breaks characters above U+FFFF in two. */
  private String like(Expr.Like like) {
    return "("
        + of(like.value())
        + (like.pattern() instanceof Expr.Literal literal
                && literal.value() instanceof String pattern
                && !pattern.codePoints().allMatch(Character::isBmpCodePoint)
            ? " RLIKE " + text(LikePattern.toRegex(pattern))
            : " LIKE " + of(like.pattern()))
        + ")";
  }

  /** A loop, because a stream would take many more frames of the stack for each level. */
  private String joined(List<Expr> parts, String separator) {
    StringJoiner sql = new StringJoiner(separator, "(", ")");
    for (Expr part : parts) {
      sql.add(of(part));
    }
    return sql.toString();
  }

  /** With a cast wherever the plain spelling would have another type. */
  private static String of(Expr.Literal literal) {
    Object value = literal.value();
    HiveType type = literal.type();
    if (value == null) {
      return literal.equals(Expr.Literal.NULL) ? "NULL" : cast("NULL", type);
    }
    if (value instanceof String text) {
      return type.equals(HiveType.STRING) ? text(text) : cast(text(text), type);
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return number + "D";
    }
    if (value instanceof Double || value instanceof Float) {
      return cast(text(value.toString()), type);
    }
    String plain = String.valueOf(PlainValues.of(value));
    if (value instanceof BigDecimal) {
      Expr.Literal reread = Literals.number(plain);
      return reread != null && reread.type().equals(type) ? plain : cast(text(plain), type);
    }
    return type.isTemporal() ? type + " " + text(plain) : plain;
  }
}
