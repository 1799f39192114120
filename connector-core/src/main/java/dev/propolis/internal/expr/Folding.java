package dev.propolis.internal.expr;

import dev.propolis.convert.ExactNumbers;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.function.Value;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Folds the constant parts of an expression as it is parsed, and refuses one that is too large. */
final class Folding {
  private static final int MAX_HEIGHT = 400;
  private static final int MAX_TERMS = 1_000_000;
  private static final int MAX_FOLDED_TEXT = 10_000;
  private static final Schema NO_COLUMNS = new Schema("", List.of());

  private record Size(int height, long terms, boolean constant) {}

  private final Tokens tokens;
  private final IdentityHashMap<Expr, Size> sizes = new IdentityHashMap<>();

  Folding(Tokens tokens) {
    this.tokens = tokens;
  }

  Expr fold(Expr expression) {
    return isConstant(expression) ? evaluated(expression) : expression;
  }

  /** Throws if the expression is too large. */
  boolean isConstant(Expr expression) {
    return measure(expression).constant();
  }

  /**
   * Keeps the tree small enough for recursion. A chain such as {@code x+1+1} is as high as it is
   * long, and BETWEEN, CASE and null-safe equality repeat an operand, which multiplies the terms.
   */
  private Size measure(Expr expression) {
    Size size = sizes.get(expression);
    if (size != null) {
      return size;
    }
    int height = 0;
    long terms = 1;
    boolean constant =
        !(expression instanceof Expr.ColumnRef || expression instanceof Expr.Aggregate);
    for (Expr child : expression.children()) {
      Size part = measure(child);
      height = Math.max(height, part.height() + 1);
      terms += part.terms();
      constant &= part.constant();
    }
    if (terms > MAX_TERMS) {
      throw tokens.error(tokens.peek(), "it has more than " + Wording.count(MAX_TERMS, "term"));
    }
    if (height > MAX_HEIGHT) {
      throw tokens.error(
          tokens.peek(),
          "it applies more than " + MAX_HEIGHT + " operators, each to the result of the last");
    }
    size = new Size(height, terms, constant);
    sizes.put(expression, size);
    return size;
  }

  /**
   * The literal that an expression without columns amounts to, which lets it prune partitions. What
   * is faulty or odd is left as it is, for binding to report.
   */
  private static Expr evaluated(Expr constant) {
    try {
      List<String> oddities = new ArrayList<>();
      Value value = new Binder(NO_COLUMNS, oddities::add).value(constant);
      HiveType type = value.type();
      if (!type.isScalar() || type.equals(HiveType.BINARY) || !oddities.isEmpty()) {
        return constant;
      }
      Object result = (type.isText() ? value.castTo(HiveType.STRING) : value).constantValue();
      if (result instanceof String text && text.length() > MAX_FOLDED_TEXT) {
        return constant;
      }
      return new Expr.Literal(
          type,
          result != null && type.isExactNumber() ? ExactNumbers.toBigDecimal(result) : result);
    } catch (PropolisException e) {
      return constant;
    }
  }
}
