package dev.propolis.internal.expr;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.Condition;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.batch.Truth;
import dev.propolis.format.Extent;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a section's statistics that no row of it can match a filter. The filter is rewritten
 * as one on bounds, so that {@code x > 5} becomes {@code max > 5}, and is evaluated as any other.
 * An unknown bound is NULL, and only false rules a section out.
 */
public final class ExtentFilter {
  private static final int MAX_LIST = 1_000;

  private final Schema table;
  private final Map<Field, Function<Function<Field, Extent>, @Nullable Object>> parts =
      new LinkedHashMap<>();
  private final Condition couldMatch;

  /** For a filter that is known to fit the table. */
  public ExtentFilter(Filter filter, Schema table) {
    this.table = table;
    Expr onBounds = filter.rewriteLeaves(this::couldHold);
    this.couldMatch =
        new Binder(new Schema("", List.copyOf(parts.keySet())), oddity -> {}).condition(onBounds);
  }

  public boolean rulesOut(Function<Field, Extent> extents) {
    Column[] columns =
        parts.entrySet().stream()
            .map(part -> ConstantColumn.of(part.getKey().type(), part.getValue().apply(extents), 1))
            .toArray(Column[]::new);
    return couldMatch
            .evaluate(new Batch.Layout(List.copyOf(parts.keySet())).batch(0, 1, columns))[0]
        == Truth.FALSE;
  }

  private Expr couldHold(Expr leaf, boolean negated) {
    if (leaf instanceof Expr.IsNull isNull && isNull.value() instanceof Expr.ColumnRef column) {
      Field field = table.field(column.name());
      return negated
          ? hasValues(field)
          : part(field, "nulls", HiveType.BOOLEAN, Extent::mayHaveNulls);
    }
    if (leaf instanceof Expr.In in && in.list().size() <= MAX_LIST) {
      List<Expr> each =
          in.list().stream()
              .map(item -> couldHold(new Expr.Compare(Comparison.EQUAL, in.value(), item), negated))
              .toList();
      return negated ? new Expr.And(each) : new Expr.Or(each);
    }
    if (leaf instanceof Expr.Compare compare
        && compare.left() instanceof Expr.ColumnRef column
        && compare.right() instanceof Expr.Literal literal) {
      return couldHold(table.field(column.name()), compare.comparison(), literal, negated);
    }
    if (leaf instanceof Expr.Compare compare
        && compare.left() instanceof Expr.Literal literal
        && compare.right() instanceof Expr.ColumnRef column) {
      return couldHold(
          table.field(column.name()), compare.comparison().mirrored(), literal, negated);
    }
    return Expr.Literal.TRUE;
  }

  private Expr couldHold(
      Field field, Comparison comparison, Expr.Literal literal, boolean negated) {
    // Text that is compared as a number or a date does not keep its order.
    if (field.type().isText() && !literal.type().isText()) {
      return hasValues(field);
    }
    Expr min = part(field, "min", field.type(), Extent::min);
    Expr max = part(field, "max", field.type(), Extent::max);
    Expr onBounds;
    if (comparison != Comparison.EQUAL) {
      boolean wantsLowValues = comparison.ifGreater == negated;
      onBounds = new Expr.Compare(comparison, wantsLowValues ? min : max, literal);
    } else {
      onBounds =
          new Expr.And(
              List.of(
                  new Expr.Compare(negated ? comparison : Comparison.LESS_OR_EQUAL, min, literal),
                  new Expr.Compare(
                      negated ? comparison : Comparison.GREATER_OR_EQUAL, max, literal)));
    }
    return new Expr.And(List.of(hasValues(field), negated ? new Expr.Not(onBounds) : onBounds));
  }

  private Expr hasValues(Field field) {
    return part(field, "values", HiveType.BOOLEAN, Extent::mayHaveValues);
  }

  private Expr part(
      Field field, String name, HiveType type, Function<Extent, @Nullable Object> value) {
    Field part = new Field(name + " of " + field.name().toLowerCase(Locale.ROOT), type);
    parts.put(part, extents -> value.apply(extents.apply(field)));
    return new Expr.ColumnRef(part.name());
  }
}
