package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Structs, as a column for each member. */
public final class StructColumn implements Column {
  private final HiveType type;
  private final List<Column> members;
  private final int size;
  private final boolean @Nullable [] nulls;

  public StructColumn(HiveType type, List<Column> members, int size, boolean @Nullable [] nulls) {
    this.type = type;
    this.members = List.copyOf(members);
    this.size = size;
    this.nulls = nulls;
  }

  /** A column for each member. Where the struct is NULL, so are they. */
  public List<Column> members() {
    return members;
  }

  /** The same rows, with other members. */
  public StructColumn withMembers(HiveType newType, List<Column> newMembers) {
    return new StructColumn(newType, newMembers, size, nulls);
  }

  @Override
  public HiveType type() {
    return type;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    }
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    for (int i = 0; i < members.size(); i++) {
      struct.put(type.children().get(i).name(), members.get(i).get(row));
    }
    return struct;
  }

  @Override
  public Column select(int[] rows, int count) {
    List<Column> selected = members.stream().map(member -> member.select(rows, count)).toList();
    return new StructColumn(type, selected, count, Gather.select(nulls, rows, count));
  }
}
