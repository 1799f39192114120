package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Maps, as two lists for each row.
 *
 * @param keys the keys of each row
 * @param values the values, in the order of the keys
 */
public record MapColumn(ListColumn keys, ListColumn values) implements Column {
  @Override
  public HiveType type() {
    return HiveType.map(keys.elements().type(), values.elements().type());
  }

  @Override
  public int size() {
    return keys.size();
  }

  @Override
  public boolean isNull(int row) {
    return keys.isNull(row);
  }

  @Override
  public @Nullable Object get(int row) {
    List<@Nullable Object> rowKeys = keys.get(row);
    List<@Nullable Object> rowValues = values.get(row);
    if (rowKeys == null || rowValues == null) {
      return null;
    }
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < rowKeys.size(); i++) {
      map.put(rowKeys.get(i), rowValues.get(i));
    }
    return map;
  }

  @Override
  public Column select(int[] rows, int count) {
    return new MapColumn(keys.select(rows, count), values.select(rows, count));
  }
}
