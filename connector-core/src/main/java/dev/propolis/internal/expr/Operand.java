package dev.propolis.internal.expr;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Condition;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.batch.ValueTest;
import dev.propolis.convert.Conversions;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Something that has a value in each row.
 *
 * @param description what messages call it
 * @param type the type of its values
 * @param fields the fields that it reads
 * @param values works out its column
 */
public record Operand(
    String description, HiveType type, Set<Field> fields, Function<Batch, ScalarColumn> values) {
  public static Operand of(Field field) {
    return new Operand(
        "column " + field.name() + " (" + field.type() + ")",
        field.type(),
        Set.of(field),
        batch -> batch.scalar(field));
  }

  static Operand of(Expr.Literal literal) {
    HiveType type = literal.type();
    Object value = literal.value();
    if (value instanceof BigDecimal number) {
      int scale = Math.max(0, number.scale());
      int precision = Math.max(scale, number.setScale(scale).precision());
      type =
          precision <= HiveType.MAX_PRECISION
              ? HiveType.decimal(precision, scale)
              : HiveType.DOUBLE;
    }
    ConstantColumn constant = ConstantColumn.of(type, value, 0);
    return new Operand(
        value instanceof String ? "'" + value + "'" : String.valueOf(value),
        type,
        Set.of(),
        batch -> constant.withSize(batch.size()));
  }

  static Operand of(Condition condition) {
    List<@Nullable Boolean> byTruth = Arrays.asList(false, null, true);
    FlatColumn booleans = FlatColumn.of(HiveType.BOOLEAN, byTruth);
    return new Operand(
        "a condition",
        HiveType.BOOLEAN,
        condition.fields(),
        batch -> {
          byte[] truths = condition.evaluate(batch);
          int[] rows = new int[truths.length];
          Arrays.setAll(rows, row -> truths[row]);
          return booleans.select(rows, rows.length);
        });
  }

  /** The type in which {@code =} compares the two. */
  public static HiveType commonType(Operand left, Operand right) {
    return Binder.commonType(left, right);
  }

  public ScalarColumn evaluate(Batch batch) {
    return values.apply(batch);
  }

  public Operand castTo(HiveType target) {
    if (target.equals(type)) {
      return this;
    }
    UnaryOperator<FlatColumn> cast = Conversions.find(type, target).orElseThrow();
    return new Operand(description, target, fields, batch -> values.apply(batch).map(cast));
  }

  public Condition passes(ValueTest test) {
    return Conditions.of(fields, batch -> values.apply(batch).test(test));
  }

  @Override
  public String toString() {
    return description;
  }
}
