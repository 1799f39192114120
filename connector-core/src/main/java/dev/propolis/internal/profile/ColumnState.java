package dev.propolis.internal.profile;

import dev.propolis.batch.Column;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.result.FieldProfile;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.stream.Stream;

/** The profile of a field of any type, with those of the fields inside it. */
interface ColumnState {
  static ColumnState of(Field field) {
    return field.type().isScalar() ? new FieldState(field) : new NestedState(field);
  }

  /**
   * Adds at most a batch of values.
   *
   * @param position where the batch starts in its table
   */
  void add(Column column, long position);

  void finish();

  /**
   * Thins the sketches, and lets go of every value of a field that holds one which would be masked.
   */
  void prepareToStore(Masking masking);

  /** Takes in the state of the same field over later rows. */
  void merge(ColumnState later);

  void writeTo(DataOutput out) throws IOException;

  void readFrom(DataInput in) throws IOException;

  Stream<FieldProfile> profiles();
}
