package dev.propolis.internal.expr;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Condition;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.batch.ValueTest;
import dev.propolis.internal.expr.function.Types;
import dev.propolis.internal.expr.function.Value;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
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
    return of(Value.of(field));
  }

  /** For a scalar value. A bare NULL becomes a boolean. */
  static Operand of(Value value) {
    return new Operand(
        value.description(),
        value.isVoid() ? HiveType.BOOLEAN : value.type(),
        value.fields(),
        value::scalars);
  }

  static Operand of(Expr.Literal literal) {
    return of(Value.constant(literal.type(), literal.value()));
  }

  Value toValue() {
    return new Value(description, type, fields, values::apply);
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
    return Types.compared(left.type, right.type)
        .orElseThrow(() -> Types.mismatch("Cannot compare " + left + " with " + right + "."));
  }

  public ScalarColumn evaluate(Batch batch) {
    return values.apply(batch);
  }

  public Operand castTo(HiveType target) {
    return target.equals(type) ? this : of(toValue().castTo(target));
  }

  public Condition passes(ValueTest test) {
    return Conditions.of(fields, batch -> values.apply(batch).test(test));
  }

  @Override
  public String toString() {
    return description;
  }
}
