package dev.propolis.internal.profile;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.ListColumn;
import dev.propolis.batch.MapColumn;
import dev.propolis.batch.StructColumn;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.result.FieldProfile;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The profile of a struct, array or map. Its members, or all its elements, keys and values, are
 * profiled as fields of their own, and the sizes of an array or map as its lengths.
 */
final class NestedState implements ColumnState {
  private final Field field;
  private final List<ColumnState> children;
  private final Lengths sizes = new Lengths();
  private long nullCount;

  NestedState(Field field) {
    this.field = field;
    this.children = field.children().stream().map(ColumnState::of).toList();
  }

  @Override
  public void add(Column column, long position) {
    for (int row = 0; row < column.size(); row++) {
      nullCount += column.isNull(row) ? 1 : 0;
    }
    if (column instanceof StructColumn struct) {
      for (int i = 0; i < children.size(); i++) {
        children.get(i).add(struct.members().get(i), position);
      }
      return;
    }
    List<ListColumn> lists =
        column instanceof MapColumn map
            ? List.of(map.keys(), map.values())
            : List.of((ListColumn) column);
    int[] elements = measure(lists.get(0));
    for (int from = 0; from < elements.length; from += Batch.MAX_ROWS) {
      int[] part =
          Arrays.copyOfRange(elements, from, Math.min(elements.length, from + Batch.MAX_ROWS));
      for (int i = 0; i < children.size(); i++) {
        children.get(i).add(lists.get(i).elements().select(part, part.length), position);
      }
    }
  }

  /** Takes in the sizes of the lists, and returns where their elements are. */
  private int[] measure(ListColumn lists) {
    int total = 0;
    for (int row = 0; row < lists.size(); row++) {
      total += lists.isNull(row) ? 0 : lists.length(row);
    }
    int[] elements = new int[total];
    for (int row = 0, next = 0; row < lists.size(); row++) {
      if (!lists.isNull(row)) {
        sizes.add(lists.length(row));
        for (int i = 0; i < lists.length(row); i++) {
          elements[next++] = lists.start(row) + i;
        }
      }
    }
    return elements;
  }

  @Override
  public void finish() {
    children.forEach(ColumnState::finish);
  }

  @Override
  public void prepareToStore(Masking masking) {
    children.forEach(child -> child.prepareToStore(masking));
  }

  @Override
  public void merge(ColumnState other) {
    NestedState later = (NestedState) other;
    nullCount += later.nullCount;
    sizes.merge(later.sizes);
    for (int i = 0; i < children.size(); i++) {
      children.get(i).merge(later.children.get(i));
    }
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(nullCount);
    sizes.writeTo(out);
    for (ColumnState child : children) {
      child.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    nullCount = in.readLong();
    sizes.readFrom(in);
    for (ColumnState child : children) {
      child.readFrom(in);
    }
  }

  @Override
  public Stream<FieldProfile> profiles() {
    FieldProfile own = ownProfile();
    return Stream.concat(Stream.of(own), children.stream().flatMap(ColumnState::profiles));
  }

  /** Of a struct, array or map itself, only NULLs and sizes are counted. */
  private FieldProfile ownProfile() {
    return new FieldProfile(
        field.name(),
        field.type(),
        nullCount,
        0,
        0,
        null,
        true,
        null,
        null,
        false,
        null,
        null,
        null,
        sizes.min(),
        sizes.max(),
        sizes.mean(),
        null,
        null,
        null,
        List.of(),
        null,
        null,
        null,
        null,
        List.of(),
        List.of(),
        null,
        false);
  }
}
