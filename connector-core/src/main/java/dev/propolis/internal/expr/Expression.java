package dev.propolis.internal.expr;

import java.util.function.Consumer;

/** An expression with a scalar value in each row, parsed but not yet tied to a table. */
public final class Expression {
  private final Expr root;

  private Expression(Expr root) {
    this.root = root;
  }

  public static Expression parse(String text, Environment environment) {
    return new Expression(Parser.parse(text, environment));
  }

  /** As {@link Filter#bind}. */
  public Operand bind(Schema schema, Consumer<String> oddities) {
    return new Binder(schema, oddities).operand(root);
  }

  /** As {@link Filter#toString}. */
  @Override
  public String toString() {
    return Sql.canonical(root);
  }
}
