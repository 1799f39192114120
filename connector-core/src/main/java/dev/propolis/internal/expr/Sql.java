package dev.propolis.internal.expr;

import static java.util.stream.Collectors.joining;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.PlainValues;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes HiveQL in which no name or text can be taken for anything else. */
public final class Sql {
  private final UnaryOperator<String> columns;

  Sql(UnaryOperator<String> columns) {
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

  /** A column, or a member of a struct under its dotted name. */
  public static String path(String dotted) {
    return Arrays.stream(dotted.split("\\.", -1)).map(Sql::name).collect(joining("."));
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
      return joined(compare.children(), " " + compare.comparison().symbol + " ");
    }
    if (expression instanceof Expr.In in) {
      return "(" + of(in.value()) + " IN " + joined(in.list(), ", ") + ")";
    }
    if (expression instanceof Expr.Like like) {
      return "(" + of(like.value()) + " LIKE " + text(like.pattern()) + ")";
    }
    if (expression instanceof Expr.IsNull isNull) {
      return "(" + of(isNull.value()) + " IS NULL)";
    }
    if (expression instanceof Expr.Not not) {
      return "(NOT " + of(not.operand()) + ")";
    }
    return joined(expression.children(), expression instanceof Expr.And ? " AND " : " OR ");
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
