package dev.propolis.internal.expr;

import dev.propolis.batch.Condition;
import dev.propolis.type.Field;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A predicate as a user wrote it, parsed but not yet tied to a table. */
public final class Filter implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The filter that keeps every row. */
  public static final Filter NONE = new Filter(Expr.Literal.TRUE);

  private final Expr root;

  /** {@link #NONE} is told by its identity. */
  private Object readResolve() {
    return root.equals(Expr.Literal.TRUE) ? NONE : this;
  }

  private Filter(Expr root) {
    this.root = root;
  }

  public static Filter parse(String text) {
    return parse(text, withoutVariables());
  }

  private static Environment withoutVariables() {
    return new Environment(Map.of(), LocalDateTime.now(ZoneOffset.UTC));
  }

  public static Filter parse(String text, Environment environment) {
    return new Filter(Parser.parse(text, environment));
  }

  /** Throws if the text is malformed, whatever values its variables may be given. */
  public static void checkSyntax(String text) {
    Parser.checkSyntax(text, withoutVariables());
  }

  public static Filter anyOf(List<Filter> filters) {
    return filters.contains(NONE)
        ? NONE
        : new Filter(new Expr.Or(filters.stream().map(filter -> filter.root).toList()));
  }

  public Filter and(Filter other) {
    return equals(NONE)
        ? other
        : other.equals(NONE) ? this : new Filter(new Expr.And(List.of(root, other.root)));
  }

  /**
   * Resolves names and types.
   *
   * @param oddities told of each constant that Hive would silently turn into NULL
   */
  public Condition bind(Schema schema, Consumer<String> oddities) {
    return new Binder(schema, oddities).condition(root);
  }

  /** The same in HiveQL, with each column written by a function. */
  public String toSql(Schema schema, Function<Field, String> columns) {
    return Sql.forTable(schema, columns).of(root);
  }

  /** A filter on these fields alone that is true wherever this one could be. */
  public Filter weakenedTo(List<Field> fields) {
    if (equals(NONE) || fields.isEmpty()) {
      return NONE;
    }
    Set<String> known = fields.stream().map(Field::name).collect(Collectors.toSet());
    return new Filter(
        rewriteLeaves((leaf, negated) ->
            !usesOnly(leaf, known) ? Expr.Literal.TRUE : negated ? new Expr.Not(leaf) : leaf));
  }

  /** A canonical text, with variables and the clock filled in. Equal texts mean the same. */
  @Override
  public String toString() {
    return Sql.canonical(root);
  }

  /** Pushes NOT down to the leaves, each of which can then be replaced by a weaker condition. */
  Expr rewriteLeaves(BiFunction<Expr, Boolean, Expr> rewrite) {
    return rewriteLeaves(root, false, rewrite);
  }

  private static Expr rewriteLeaves(
      Expr expression, boolean negated, BiFunction<Expr, Boolean, Expr> rewrite) {
    if (expression instanceof Expr.Not not) {
      return rewriteLeaves(not.operand(), !negated, rewrite);
    }
    if (expression instanceof Expr.And || expression instanceof Expr.Or) {
      List<Expr> children =
          expression.children().stream()
              .map(child -> rewriteLeaves(child, negated, rewrite))
              .toList();
      return (expression instanceof Expr.And) == negated
          ? new Expr.Or(children)
          : new Expr.And(children);
    }
    return rewrite.apply(expression, negated);
  }

  private static boolean usesOnly(Expr expression, Set<String> known) {
    return expression instanceof Expr.ColumnRef column
        ? known.contains(column.name())
        : expression.children().stream().allMatch(child -> usesOnly(child, known));
  }
}
