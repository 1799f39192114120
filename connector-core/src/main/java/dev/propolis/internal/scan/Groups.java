package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Condition;
import dev.propolis.batch.Truth;
import dev.propolis.check.OnNull;
import dev.propolis.internal.exec.EncodedKey;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.internal.exec.HoldsKeys;
import dev.propolis.internal.exec.KeyDecoder;
import dev.propolis.internal.exec.KeyEncoder;
import dev.propolis.internal.exec.KeyTable;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.privacy.HoldsValues;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.support.Blobs;
import dev.propolis.internal.support.Wording;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of one check over some rows, for each of their groups. Without group_by there is one.
 */
final class Groups<A extends Accumulator<A>> implements Accumulator<Groups<A>>, HoldsKeys {
  static final int MAX_GROUPS = 10_000;
  private static final int VERSION = 1;

  private final BoundCheck check;
  private final Claim.Evaluation<A> evaluation;
  private final RowKey key;
  private final Map<EncodedKey, Group> groups = new LinkedHashMap<>();

  private final class Group {
    final A state = evaluation.newState().get();
    final FailingRows failingAsNull = new FailingRows(check.view.settings().kept());
    long rows;
    private @Nullable Judgement judgement;

    Judgement judgement() {
      if (judgement == null) {
        judgement = evaluation.judge().apply(state);
      }
      return judgement;
    }

    void add(Batch batch) {
      rows += batch.size();
      if (check.onNull != OnNull.PASS && check.onNull != OnNull.FAIL) {
        state.add(batch);
        return;
      }
      byte[] isNull = requireNonNull(check.claim.isNull()).evaluate(batch);
      if (check.onNull == OnNull.FAIL) {
        failingAsNull.addWhere(batch, isNull, Truth.TRUE);
      }
      state.add(batch.where(isNull, Truth.FALSE));
    }
  }

  /** What was found in a group. */
  record Judged(Map<Field, @Nullable Object> values, long rows, Judgement judgement) {}

  Groups(BoundCheck check, Claim.Evaluation<A> evaluation) {
    this.check = check;
    this.evaluation = evaluation;
    this.key = RowKey.of(check.groupBy);
    if (check.groupBy.isEmpty()) {
      groups.put(EncodedKey.EMPTY, new Group());
    }
  }

  private Group group(EncodedKey values) {
    Group group = groups.computeIfAbsent(values, unused -> new Group());
    if (groups.size() > MAX_GROUPS) {
      throw check.view.invalid(
          "group_by",
          "There are more than "
              + Wording.count(MAX_GROUPS, "group")
              + ". Group by fields with fewer values, or add a filter.");
    }
    return group;
  }

  @Override
  public void add(Batch all) {
    Batch batch = check.rowsOf(all);
    if (check.groupBy.isEmpty()) {
      group(EncodedKey.EMPTY).add(batch);
      return;
    }
    KeyEncoder encoder = key.encoder(batch);
    KeyTable seen = new KeyTable();
    int[] indexes = new int[batch.size()];
    for (int row = 0; row < indexes.length; row++) {
      int length = encoder.encode(row);
      indexes[row] = seen.add(encoder.bytes(), 0, length, 1);
    }
    int[][] members = seen.counts().mapToObj(rows -> new int[(int) rows]).toArray(int[][]::new);
    int[] filled = new int[members.length];
    for (int row = 0; row < indexes.length; row++) {
      members[indexes[row]][filled[indexes[row]]++] = row;
    }
    for (int[] rows : members) {
      group(encoder.copyOf(rows[0])).add(batch.select(rows, rows.length));
    }
  }

  @Override
  public void finish() {
    groups.values().forEach(group -> group.state.finish());
  }

  @Override
  public void merge(Groups<A> later) {
    later.groups.forEach((values, theirs) -> {
      Group ours = group(values);
      ours.rows += theirs.rows;
      ours.failingAsNull.merge(theirs.failingAsNull);
      ours.state.merge(theirs.state);
    });
  }

  @SuppressWarnings("unchecked") // Only the states of one check are merged.
  void mergeAlike(Groups<?> later) {
    merge((Groups<A>) later);
  }

  @Override
  public void visitKeys(String name, Visitor visitor) {
    groups.forEach((values, group) -> {
      if (group.state instanceof HoldsKeys keys) {
        keys.visitKeys(name + "/" + HexFormat.of().formatHex(values.bytes()), visitor);
        visitor.judge(group::judgement);
      }
    });
  }

  /** Whether a row at or after this position could end up being shown. */
  boolean mayShow(long position) {
    Claim.Kind kind = check.claim.kind();
    return (kind.judgesRows() || kind == Claim.Kind.DIFFERENCE)
        && groups.values().stream()
            .anyMatch(group ->
                !(group.state instanceof RowFailures rows)
                    || rows.failing().keepsAnyFrom(position)
                    || group.failingAsNull.keepsAnyFrom(position));
  }

  List<Judged> judge() {
    List<Judged> judged = new ArrayList<>();
    groups.forEach((encoded, group) -> {
      Judgement judgement = group.judgement();
      judged.add(
          new Judged(
              valuesOf(encoded),
              group.rows,
              judgement instanceof Judgement.Rows rows
                  ? withNulls(rows, encoded, group)
                  : judgement));
    });
    return judged;
  }

  /** Moves each group's failing rows into a state of a kind that holds nothing else. */
  <B extends Accumulator<B>> void judgeInto(Groups<B> judged) {
    groups.forEach((values, group) -> {
      Groups<B>.Group target = judged.group(values);
      target.rows = group.rows;
      target.failingAsNull.merge(group.failingAsNull);
      ((RowFailures) target.state).failing().merge(((Judgement.Rows) group.judgement()).failing());
    });
  }

  void shift(long positions) {
    for (Group group : groups.values()) {
      group.failingAsNull.shift(positions);
      if (group.state instanceof RowFailures rows) {
        rows.failing().shift(positions);
      }
    }
  }

  /** Whether it holds no value that would be masked, and will still be true tomorrow. */
  boolean mayBeStored() {
    Masking masking = check.view.table().masking();
    boolean sumsUpSecrets =
        check.claim.kind() == Claim.Kind.WHOLE
            && check.claim.fields().stream().anyMatch(field -> masking.hides(field.name()));
    return !sumsUpSecrets
        && groups.entrySet().stream()
            .allMatch(entry -> {
              A state = entry.getValue().state;
              return valuesOf(entry.getKey()).entrySet().stream()
                      .noneMatch(value -> masking.wouldMask(value.getKey(), value.getValue()))
                  && !(state instanceof HoldsValues holder
                      && holder
                          .values()
                          .anyMatch(value ->
                              check.claim.fields().stream()
                                  .anyMatch(field -> masking.wouldMask(field, value))))
                  && check.view.lasts(
                      state instanceof RowFailures rows && rows.failing().count() > 0);
            });
  }

  private Map<Field, @Nullable Object> valuesOf(EncodedKey encoded) {
    Map<Field, @Nullable Object> values = new LinkedHashMap<>();
    KeyDecoder decoder = new KeyDecoder(encoded.bytes(), 0);
    check.groupBy.forEach(field -> values.put(field, decoder.next(field.type())));
    return values;
  }

  private Judgement withNulls(Judgement.Rows rows, EncodedKey encoded, Group group) {
    Condition fails = rows.recognise();
    if (check.onNull == OnNull.FAIL) {
      fails = Conditions.any(List.of(fails, requireNonNull(check.claim.isNull())));
    }
    if (check.onNull == OnNull.PASS) {
      fails = Conditions.all(List.of(fails, Conditions.not(requireNonNull(check.claim.isNull()))));
    }
    return new Judgement.Rows(
        rows.failing().merge(group.failingAsNull),
        Conditions.all(List.of(fails, key.isOneOf(Set.of(encoded)))));
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    out.writeInt(groups.size());
    for (Map.Entry<EncodedKey, Group> entry : groups.entrySet()) {
      Blobs.write(out, entry.getKey().bytes());
      out.writeLong(entry.getValue().rows);
      entry.getValue().failingAsNull.writeTo(out);
      entry.getValue().state.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    for (int left = in.readInt(); left > 0; left--) {
      Group group = group(EncodedKey.readFrom(in));
      group.rows = in.readLong();
      group.failingAsNull.readFrom(in);
      group.state.readFrom(in);
    }
  }
}
