package dev.propolis.internal.profile;

import dev.propolis.batch.Batch;
import dev.propolis.result.FieldProfile;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** The profile of some fields over some rows. */
public final class ProfileState implements Accumulator<ProfileState> {
  private static final int VERSION = 1;

  private final List<Field> read;
  private final List<ColumnState> fields;

  public ProfileState(List<Field> fields) {
    this.read = fields;
    this.fields = fields.stream().map(ColumnState::of).toList();
  }

  @Override
  public void add(Batch batch) {
    for (int i = 0; i < fields.size() && batch.size() > 0; i++) {
      fields.get(i).add(batch.column(read.get(i)), batch.position(0));
    }
  }

  @Override
  public void finish() {
    fields.forEach(ColumnState::finish);
  }

  @Override
  public void merge(ProfileState later) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).merge(later.fields.get(i));
    }
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    for (ColumnState field : fields) {
      field.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    for (ColumnState field : fields) {
      field.readFrom(in);
    }
  }

  public List<FieldProfile> profiles() {
    return fields.stream().flatMap(ColumnState::profiles).toList();
  }
}
