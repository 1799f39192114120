package dev.propolis.internal.exec;

import static java.util.stream.Collectors.toCollection;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.Condition;
import dev.propolis.batch.Truth;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Operand;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The values by which rows are brought together, and any that are only carried along.
 *
 * @param fields the fields that are read
 * @param types the types of the values that decide a row's bucket
 * @param values works out those values, and then the carried ones
 */
public record RowKey(
    Set<Field> fields, List<HiveType> types, Function<Batch, List<Column>> values) {
  public static RowKey of(List<Field> fields) {
    return new RowKey(
        new LinkedHashSet<>(fields),
        fields.stream().map(Field::type).toList(),
        batch -> fields.stream().map(batch::column).toList());
  }

  public static RowKey of(Operand value) {
    return new RowKey(
        value.fields(), List.of(value.type()), batch -> List.of(value.evaluate(batch)));
  }

  /** Several keys in a row, of which the first few decide the bucket. */
  public static RowKey join(List<RowKey> parts, int deciding) {
    return new RowKey(
        parts.stream()
            .flatMap(part -> part.fields.stream())
            .collect(toCollection(LinkedHashSet::new)),
        parts.stream().limit(deciding).flatMap(part -> part.types.stream()).toList(),
        batch -> parts.stream().flatMap(part -> part.values.apply(batch).stream()).toList());
  }

  public KeyEncoder encoder(Batch batch) {
    return new KeyEncoder(values.apply(batch));
  }

  /** The condition that a row has one of these encoded keys. */
  public Condition isOneOf(Set<EncodedKey> keys) {
    return Conditions.of(
        fields,
        batch -> {
          KeyEncoder encoder = encoder(batch);
          byte[] truths = new byte[batch.size()];
          for (int row = 0; row < truths.length; row++) {
            truths[row] = Truth.of(keys.contains(encoder.copyOf(row)));
          }
          return truths;
        });
  }
}
