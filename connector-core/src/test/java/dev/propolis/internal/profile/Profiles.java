package dev.propolis.internal.profile;

import dev.propolis.batch.Batch;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.result.FieldProfile;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.List;
import java.util.stream.IntStream;

/** Profiles one field from batches that are built in memory. */
final class Profiles {
  private Profiles() {}

  static ProfileState empty(HiveType type) {
    return new ProfileState(List.of(new Field("x", type)));
  }

  /** The finished state of some rows of a column. */
  static ProfileState split(ScalarColumn column, int from, int to) {
    Batch.Layout layout = new Batch.Layout(List.of(new Field("x", column.type())));
    ProfileState state = empty(column.type());
    for (int at = from; at < to; at += Batch.MAX_ROWS) {
      int[] rows = IntStream.range(at, Math.min(to, at + Batch.MAX_ROWS)).toArray();
      state.add(layout.batch(at, rows.length, column.select(rows, rows.length)));
    }
    state.finish();
    return state;
  }

  /** The states of a column that is cut into equal splits. */
  static List<ProfileState> splits(ScalarColumn column, int count) {
    long size = column.size();
    return IntStream.range(0, count)
        .mapToObj(i -> split(column, (int) (size * i / count), (int) (size * (i + 1) / count)))
        .toList();
  }

  static FieldProfile of(ScalarColumn column, int splits) {
    ProfileState total = empty(column.type());
    splits(column, splits).forEach(total::merge);
    return total.profiles().get(0);
  }

  static LongColumn longs(long... values) {
    return new LongColumn(HiveType.BIGINT, values, values.length, null);
  }
}
