package dev.propolis.internal.expr.function;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.batch.DictionaryColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.convert.Casts;
import dev.propolis.error.PropolisException;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Something that has a value of any type in each row. It is constant if it reads no field.
 *
 * @param description what messages call it
 * @param type the type of its values
 * @param fields the fields that it reads
 * @param values works out its column
 */
public record Value(
    String description, HiveType type, Set<Field> fields, Function<Batch, Column> values) {
  /** The type of a bare NULL, which fits wherever a value does. */
  public static final HiveType VOID = HiveType.other("void");

  /** What a constant is evaluated on. */
  private static final Batch ONE_ROW = new Batch.Layout(List.of()).batch(0, 1);

  public static Value of(Field field) {
    return new Value(
        "column " + field.name() + " (" + field.type() + ")",
        field.type(),
        Set.of(field),
        batch -> batch.column(field));
  }

  public static Value constant(HiveType type, @Nullable Object value) {
    ConstantColumn constant =
        ConstantColumn.of(type.equals(VOID) ? HiveType.BOOLEAN : type, value, 0);
    return new Value(
        value instanceof String ? "'" + value + "'" : String.valueOf(value),
        type,
        Set.of(),
        batch -> constant.withSize(batch.size()));
  }

  static Value derived(HiveType type, List<Value> inputs, Function<Batch, Column> values) {
    Set<Field> fields = new LinkedHashSet<>();
    inputs.forEach(input -> fields.addAll(input.fields));
    return new Value("a value of type " + type, type, Collections.unmodifiableSet(fields), values);
  }

  /**
   * Combines scalar inputs, each row by itself. If only one of them varies, that is done once for
   * each entry of its dictionary.
   */
  static Value combined(
      HiveType type, List<Value> inputs, Function<List<FlatColumn>, FlatColumn> kernel) {
    int[] varying =
        IntStream.range(0, inputs.size()).filter(i -> !inputs.get(i).isConstant()).toArray();
    if (varying.length > 1) {
      return derived(
          type,
          inputs,
          batch -> {
            List<FlatColumn> columns = new ArrayList<>();
            for (Value input : inputs) {
              columns.add(input.scalars(batch).flatten());
            }
            return kernel.apply(columns);
          });
    }
    int lead = varying.length == 0 ? 0 : varying[0];
    UnaryOperator<FlatColumn> operator =
        values -> {
          List<FlatColumn> columns = new ArrayList<>();
          for (int i = 0; i < inputs.size(); i++) {
            columns.add(i == lead ? values : inputs.get(i).repeated(values.size()));
          }
          return kernel.apply(columns);
        };
    return derived(type, inputs, batch -> map(inputs.get(lead).scalars(batch), operator));
  }

  private static ScalarColumn map(ScalarColumn column, UnaryOperator<FlatColumn> operator) {
    try {
      return column.map(operator);
    } catch (PropolisException e) {
      if (column instanceof DictionaryColumn) {
        // Perhaps no row refers to the entry that failed.
        return operator.apply(column.flatten());
      }
      throw e;
    }
  }

  private FlatColumn repeated(int size) {
    return scalars(ONE_ROW).flatten().select(new int[size], size);
  }

  public ScalarColumn scalars(Batch batch) {
    return (ScalarColumn) values.apply(batch);
  }

  boolean isConstant() {
    return fields.isEmpty();
  }

  /** The value of a constant, as {@link Column#get} gives it. */
  public @Nullable Object constantValue() {
    return values.apply(ONE_ROW).get(0);
  }

  public boolean isVoid() {
    return type.equals(VOID);
  }

  public Value castTo(HiveType target) {
    if (target.equals(type)) {
      return this;
    }
    if (isVoid()) {
      return constant(target, null);
    }
    UnaryOperator<FlatColumn> cast =
        Casts.find(type, target)
            .orElseThrow(() -> Types.mismatch("Cannot cast " + this + " to " + target + "."));
    return new Value(description, target, fields, batch -> scalars(batch).map(cast));
  }

  public Value describedAs(String name) {
    return new Value(name + " (" + type + ")", type, fields, values);
  }

  @Override
  public String toString() {
    return description;
  }
}
