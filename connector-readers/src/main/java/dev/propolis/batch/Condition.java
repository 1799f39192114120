package dev.propolis.batch;

import dev.propolis.type.Field;
import java.util.Set;

/** A predicate on rows, in three-valued logic. It keeps no state, because threads share it. */
public interface Condition {
  /** The fields that {@link #evaluate} reads. */
  Set<Field> fields();

  /** A new array with the {@link Truth} for each row. */
  byte[] evaluate(Batch batch);

  /** The condition that a field's value passes a test. */
  static Condition of(Field field, ValueTest test) {
    return new Condition() {
      @Override
      public Set<Field> fields() {
        return Set.of(field);
      }

      @Override
      public byte[] evaluate(Batch batch) {
        return batch.scalar(field).test(test);
      }
    };
  }
}
