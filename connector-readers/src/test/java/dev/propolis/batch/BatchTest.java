package dev.propolis.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.format.Rows;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
  private static final Field N = new Field("n", HiveType.INT);
  private static final Field S = new Field("s", HiveType.STRING);

  private final Batch batch =
      new Batch.Layout(List.of(N, S))
          .batch(
              100,
              5,
              FlatColumn.of(N.type(), Arrays.asList(1, null, 3, 4, 5)),
              new DictionaryColumn(
                  new Dictionary(FlatColumn.of(S.type(), Arrays.asList("a", "b", null))),
                  new int[] {0, 0, 1, 2, 0},
                  5));

  private static Condition above(int bound) {
    return Condition.of(N, (values, row) -> (int) values.value(row) > bound);
  }

  @Test
  void keepsOnlyRowsWhereTheConditionIsTrue() {
    Batch kept = batch.where(above(1));
    assertThat(Rows.values(kept.column(S))).containsExactly("b", null, "a");
    assertThat(kept.position(0)).isEqualTo(102);
    assertThat(kept.where(above(0))).isSameAs(kept);
    assertThat(kept.where(above(5)).size()).isZero();
  }

  @Test
  void filtersAFilteredBatch() {
    Batch kept =
        batch
            .where(above(1))
            .where(Condition.of(S, (values, row) -> values.value(row).equals("a")));
    assertThat(Rows.values(kept.column(N))).containsExactly(5);
    assertThat(kept.position(0)).isEqualTo(104);
  }
}
