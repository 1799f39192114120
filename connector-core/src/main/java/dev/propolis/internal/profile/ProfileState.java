package dev.propolis.internal.profile;

import dev.propolis.batch.Batch;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.result.FieldProfile;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The profile of some fields over some rows. */
public final class ProfileState implements Accumulator<ProfileState> {
  private static final int VERSION = 1;

  // Roughly what a field of many values takes on each thread: its pages, tables and samples.
  private static final long BYTES_PER_FIELD = 2 << 20;
  private static final int MIN_FIELDS_PER_PASS = 32;

  // Not the true number of threads, on which no result may depend.
  private static final int THREADS_PLANNED_FOR = 8;

  private final List<Field> read;
  private final List<ColumnState> fields;

  public ProfileState(List<Field> fields) {
    this.read = fields;
    this.fields = fields.stream().map(ColumnState::of).toList();
  }

  /** Cuts a wide table's fields into groups that each fit in memory. There is at least one. */
  public static List<List<Field>> inPasses(List<Field> fields, long memory) {
    long limit = Math.max(MIN_FIELDS_PER_PASS, memory / THREADS_PLANNED_FOR / BYTES_PER_FIELD);
    List<List<Field>> passes = new ArrayList<>(List.of(new ArrayList<>()));
    long used = 0;
    for (Field field : fields) {
      long weight = scalarsIn(field.type());
      if (used > 0 && used + weight > limit) {
        passes.add(new ArrayList<>());
        used = 0;
      }
      passes.get(passes.size() - 1).add(field);
      used += weight;
    }
    return passes;
  }

  public static States<ProfileState> states(List<Field> fields) {
    return States.of(
        () -> new ProfileState(fields),
        BYTES_PER_FIELD * fields.stream().mapToLong(field -> scalarsIn(field.type())).sum());
  }

  private static long scalarsIn(HiveType type) {
    return type.isScalar()
        ? 1
        : type.children().stream().mapToLong(child -> scalarsIn(child.type())).sum();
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

  void prepareToStore(Masking masking) {
    fields.forEach(field -> field.prepareToStore(masking));
  }

  public List<FieldProfile> profiles() {
    return fields.stream().flatMap(ColumnState::profiles).toList();
  }
}
