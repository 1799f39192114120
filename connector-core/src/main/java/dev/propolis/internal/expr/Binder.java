package dev.propolis.internal.expr;

import dev.propolis.batch.Condition;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Expr.Literal;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ties an expression to a table, and settles each comparison's type by Hive's rules. */
final class Binder {
  private final Schema schema;
  private final Consumer<String> oddities;

  Binder(Schema schema, Consumer<String> oddities) {
    this.schema = schema;
    this.oddities = oddities;
  }

  Condition condition(Expr expression) {
    if (expression instanceof Expr.And and) {
      return Conditions.all(and.children().stream().map(this::condition).toList());
    }
    if (expression instanceof Expr.Or or) {
      return Conditions.any(or.children().stream().map(this::condition).toList());
    }
    if (expression instanceof Expr.Not not) {
      return Conditions.not(condition(not.operand()));
    }
    if (expression instanceof Expr.IsNull isNull) {
      return isNull.value() instanceof Expr.ColumnRef column
          ? Conditions.isNull(schema.readableField(column.name()))
          : operand(isNull.value()).passes(ValueTests.IS_NULL);
    }
    if (expression instanceof Expr.Compare compare) {
      return compare(compare.comparison(), compare.left(), compare.right());
    }
    if (expression instanceof Expr.In in) {
      return in(in);
    }
    if (expression instanceof Expr.Like like) {
      return like(like);
    }
    Operand flag = operand(expression);
    if (!flag.type().equals(HiveType.BOOLEAN)) {
      throw mismatch(flag + " is not a condition. Compare it with something.");
    }
    return flag.passes(ValueTests.oneOf(HiveType.BOOLEAN, List.of(true)));
  }

  Operand operand(Expr expression) {
    if (expression instanceof Expr.ColumnRef column) {
      Field field = schema.readableField(column.name());
      if (field.type().isNested()) {
        throw mismatch(
            "Column "
                + field.name()
                + " is "
                + field.type()
                + ", so it can only be tested with IS NULL.");
      }
      return Operand.of(field);
    }
    return expression instanceof Literal literal
        ? Operand.of(literal)
        : Operand.of(condition(expression));
  }

  private Condition compare(Comparison comparison, Expr left, Expr right) {
    return left instanceof Literal && (left.equals(Literal.NULL) || !(right instanceof Literal))
        ? compare(comparison.mirrored(), operand(right), left)
        : compare(comparison, operand(left), right);
  }

  private Condition compare(Comparison comparison, Operand value, Expr right) {
    if (!(right instanceof Literal literal)) {
      Operand other = operand(right);
      HiveType common = commonType(value, other);
      return Conditions.compare(comparison, value.castTo(common), other.castTo(common));
    }
    HiveType type = typeAgainst(value, literal);
    Object bound = interpret(literal, type, value);
    if (bound == null) {
      return Conditions.UNKNOWN;
    }
    Range.End end = new Range.End(bound, comparison.ifEqual);
    return value
        .castTo(type)
        .passes(Range.of(type, comparison.ifLess ? null : end, comparison.ifGreater ? null : end));
  }

  /** The same as equalities joined by OR, with the constants gathered into sets. */
  private Condition in(Expr.In in) {
    if (in.value().equals(Literal.NULL)) {
      return Conditions.UNKNOWN;
    }
    Operand value = operand(in.value());
    List<Condition> alternatives = new ArrayList<>();
    Map<HiveType, List<Object>> constants = new LinkedHashMap<>();
    boolean hasNull = false;
    for (Expr item : in.list()) {
      if (item instanceof Literal literal) {
        HiveType type = typeAgainst(value, literal);
        Object constant = interpret(literal, type, value);
        hasNull |= constant == null;
        if (constant != null) {
          constants.computeIfAbsent(type, unused -> new ArrayList<>()).add(constant);
        }
      } else {
        alternatives.add(compare(Comparison.EQUAL, value, item));
      }
    }
    constants.forEach(
        (type, values) ->
            alternatives.add(value.castTo(type).passes(ValueTests.oneOf(type, values))));
    if (hasNull) {
      alternatives.add(Conditions.UNKNOWN);
    }
    return Conditions.any(alternatives);
  }

  private Condition like(Expr.Like like) {
    Operand value = operand(like.value());
    if (!value.type().isText()
        && !value.type().isInteger()
        && !value.type().equals(HiveType.DATE)) {
      throw mismatch("LIKE needs a text, an integer or a date, but got " + value + ".");
    }
    return value.castTo(HiveType.STRING).passes(new LikePattern(like.pattern()));
  }

  /** Hive reads a constant in the type of the other side wherever it can. */
  private static HiveType typeAgainst(Operand value, Literal literal) {
    HiveType type = value.type();
    boolean keepsType =
        literal.value() == null
            || (type.isNumber() && (literal.type().isNumber() || literal.type().isText()))
            || (type.isText() && literal.type().isText());
    return keepsType ? type : commonType(value, Operand.of(literal));
  }

  private @Nullable Object interpret(Literal literal, HiveType type, Operand other) {
    Object value = literal.value();
    if (value == null) {
      return null;
    }
    Object interpreted = ValueTests.constant(type, value.toString());
    if (interpreted == null) {
      oddities.accept(
          "'"
              + value
              + "' is no "
              + type
              + ", so comparing it with "
              + other
              + " gives NULL for every row.");
    }
    return interpreted;
  }

  static HiveType commonType(Operand left, Operand right) {
    HiveType a = left.type();
    HiveType b = right.type();
    if (a.equals(b)) {
      return a;
    }
    if (a.isInteger() && b.isInteger()) {
      return HiveType.BIGINT;
    }
    if (a.isExactNumber() && b.isExactNumber()) {
      int scale = Math.max(a.scale(), b.scale());
      int integerDigits = Math.max(a.precision() - a.scale(), b.precision() - b.scale());
      return HiveType.decimal(Math.min(HiveType.MAX_PRECISION, integerDigits + scale), scale);
    }
    if (a.isNumber() && b.isNumber()) {
      return a.equals(HiveType.DOUBLE) || b.equals(HiveType.DOUBLE)
          ? HiveType.DOUBLE
          : HiveType.FLOAT;
    }
    if (a.isText() && b.isText()) {
      return HiveType.STRING;
    }
    if ((a.isNumber() && b.isText()) || (a.isText() && b.isNumber())) {
      return HiveType.DOUBLE;
    }
    if ((a.isTemporal() || a.isText()) && (b.isTemporal() || b.isText())) {
      return a.equals(HiveType.TIMESTAMP) || b.equals(HiveType.TIMESTAMP)
          ? HiveType.TIMESTAMP
          : HiveType.DATE;
    }
    throw mismatch("Cannot compare " + left + " with " + right + ".");
  }

  private static PropolisException mismatch(String message) {
    return new PropolisException(ErrorCode.TYPE_MISMATCH, message);
  }
}
