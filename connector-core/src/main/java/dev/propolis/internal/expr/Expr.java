package dev.propolis.internal.expr;

import dev.propolis.type.HiveType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parsed expression, not yet tied to a table. */
sealed interface Expr {

  default List<Expr> children() {
    return List.of();
  }

  record ColumnRef(String name) implements Expr {}

  /** A number that is not floating-point holds a {@code BigDecimal}, whatever its type. */
  record Literal(HiveType type, @Nullable Object value) implements Expr {
    static final Literal TRUE = new Literal(HiveType.BOOLEAN, true);
    static final Literal NULL = new Literal(HiveType.BOOLEAN, null);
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

  record Like(Expr value, String pattern) implements Expr {
    @Override
    public List<Expr> children() {
      return List.of(value);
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

  record And(List<Expr> children) implements Expr {}

  record Or(List<Expr> children) implements Expr {}
}
