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

  private final List<FieldState> fields;

  public ProfileState(List<Field> fields) {
    this.fields = fields.stream().map(FieldState::new).toList();
  }

  @Override
  public void add(Batch batch) {
    if (batch.size() > 0) {
      fields.forEach(field -> field.add(batch));
    }
  }

  @Override
  public void finish() {
    fields.forEach(FieldState::finish);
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
    for (FieldState field : fields) {
      field.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    for (FieldState field : fields) {
      field.readFrom(in);
    }
  }

  public List<FieldProfile> profiles() {
    return fields.stream().map(FieldState::profile).toList();
  }
}
