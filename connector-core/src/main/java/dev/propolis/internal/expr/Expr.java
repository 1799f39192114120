package dev.propolis.internal.expr;

import dev.propolis.internal.expr.function.Functions;
import dev.propolis.internal.expr.function.Value;
import dev.propolis.type.HiveType;
import java.io.Serializable;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parsed expression, not yet tied to a table. */
sealed interface Expr extends Serializable {

  default List<Expr> children() {
    return List.of();
  }

  record ColumnRef(String name) implements Expr {}

  /** A number that is not floating-point holds a {@code BigDecimal}, whatever its type. */
  record Literal(HiveType type, @Nullable Object value) implements Expr {
    static final Literal TRUE = new Literal(HiveType.BOOLEAN, true);
    static final Literal NULL = new Literal(Value.VOID, null);
  }

  record Compare(Comparison comparison, Expr left, Expr right) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(left, right);
    }
  }

  record In(Expr value, List<Expr> list) implements Expr {
    @Override
    public List<Expr> children() {
      return Stream.concat(Stream.of(value), list.stream()).toList();
    }
  }

  record Like(Expr value, Expr pattern) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(value, pattern);
    }
  }

  record IsNull(Expr value) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(value);
    }
  }

  record Not(Expr operand) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(operand);
    }
  }

  /** A function or an operator, under its name in {@link Functions}. */
  record Call(String function, List<Expr> children) implements Expr {}

  record Cast(Expr value, HiveType type) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(value);
    }
  }

  /** A member of a struct that is not itself a column, as in {@code visits[0].day}. */
  record Member(Expr struct, String name) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(struct);
    }
  }

  /** A date or timestamp with an interval added or subtracted. */
  record Shift(Expr time, String sign, Expr amount, ChronoUnit unit) implements Expr {
    static String singular(ChronoUnit unit) {
      return unit.name().substring(0, unit.name().length() - 1);
    }

    @Override
    public List<Expr> children() {
      return List.of(time, amount);
    }
  }

  /** Its one child is the argument, which {@code count(*)} lacks. */
  record Aggregate(Aggregation.Function function, boolean distinct, List<Expr> children)
      implements Expr {
    String name() {
      return function.name().toLowerCase(Locale.ROOT);
    }
  }

  record And(List<Expr> children) implements Expr {}

  record Or(List<Expr> children) implements Expr {}
}
