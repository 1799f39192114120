package dev.propolis.internal.profile;

import dev.propolis.internal.exec.States;
import dev.propolis.internal.incremental.Metric;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.result.FieldProfile;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/** The profile of some fields, partition by partition. */
public final class ProfileMetric implements Metric<ProfileState> {
  private final List<Field> fields;
  private final Masking masking;
  private final ProfileState total;

  public ProfileMetric(List<Field> fields, Masking masking) {
    this.fields = fields;
    this.masking = masking;
    this.total = new ProfileState(fields);
    total.prepareToStore(masking);
  }

  public List<FieldProfile> profiles() {
    return total.profiles();
  }

  @Override
  public Kind kind() {
    return Kind.PROFILE;
  }

  @Override
  public String signature() {
    return fields.toString();
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public boolean isLarge() {
    return !fields.isEmpty();
  }

  @Override
  public States<ProfileState> states() {
    return ProfileState.states(fields);
  }

  @Override
  public boolean write(ProfileState state, long firstPosition, DataOutput out) throws IOException {
    state.prepareToStore(masking);
    state.writeTo(out);
    return true;
  }

  @Override
  public Runnable read(String partition, DataInput in, long firstPosition) throws IOException {
    ProfileState state = new ProfileState(fields);
    state.readFrom(in);
    return () -> total.merge(state);
  }
}
