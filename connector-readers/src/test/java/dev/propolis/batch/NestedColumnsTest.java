package dev.propolis.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.format.Rows;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NestedColumnsTest {
  private static final int[] REVERSED = {2, 1, 0};
  private static final boolean[] SECOND_IS_NULL = {false, true, false};

  private final FlatColumn numbers = FlatColumn.of(HiveType.INT, Arrays.asList(1, 2, null));

  private static ListColumn lists(Column elements) {
    return new ListColumn(elements, new int[] {0, 2, 2}, new int[] {2, 0, 0}, 3, SECOND_IS_NULL);
  }

  @Test
  void listsTellEmptyFromNull() {
    assertThat(lists(numbers).type()).hasToString("array<int>");
    assertThat(Rows.values(lists(numbers).select(REVERSED, 3)))
        .containsExactly(List.of(), null, List.of(1, 2));
  }

  @Test
  void mapsPairKeysWithValues() {
    Column maps =
        new MapColumn(lists(FlatColumn.of(HiveType.STRING, List.of("a", "b"))), lists(numbers));
    assertThat(maps.type()).hasToString("map<string,int>");
    assertThat(Rows.values(maps.select(REVERSED, 3)))
        .containsExactly(Map.of(), null, Map.of("a", 1, "b", 2));
  }

  @Test
  void structsTellANullMemberFromNull() {
    Column structs =
        new StructColumn(HiveType.parse("struct<n:int>"), List.of(numbers), 3, SECOND_IS_NULL);
    assertThat(Rows.values(structs.select(REVERSED, 3)))
        .containsExactly(Collections.singletonMap("n", null), null, Map.of("n", 1));
  }
}
