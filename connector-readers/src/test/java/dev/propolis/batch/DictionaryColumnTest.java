package dev.propolis.batch;

import static dev.propolis.batch.Truth.FALSE;
import static dev.propolis.batch.Truth.TRUE;
import static dev.propolis.batch.Truth.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.type.HiveType;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DictionaryColumnTest {
  private static final ValueTest POSITIVE = (values, row) -> (int) values.value(row) > 0;

  private static Dictionary dictionary(Integer... entries) {
    return new Dictionary(FlatColumn.of(HiveType.INT, Arrays.asList(entries)));
  }

  @Test
  void answersForRowsWhoseEntriesAllAgree() {
    DictionaryColumn column = new DictionaryColumn(dictionary(1, 2, null), new int[] {1, 0}, 2, 2);
    assertThat(column.test(POSITIVE)).containsExactly(TRUE, TRUE);
    assertThat(column.flatten().mayHaveNulls()).isFalse();
  }

  @Test
  void noticesTheLastEntryBelowTheLimit() {
    DictionaryColumn column = new DictionaryColumn(dictionary(1, -2, null), new int[] {0, 1}, 2, 2);
    assertThat(column.test(POSITIVE)).containsExactly(TRUE, FALSE);
  }

  @Test
  void keepsNullsWithoutALimit() {
    DictionaryColumn column = new DictionaryColumn(dictionary(1, 2, null), new int[] {0, 2}, 2);
    assertThat(column.test(POSITIVE)).containsExactly(TRUE, UNKNOWN);
    assertThat(column.flatten().isNull(1)).isTrue();
  }

  @Test
  void keepsNullsThatAConversionMakes() {
    ScalarColumn column =
        new DictionaryColumn(dictionary(1, 2, null), new int[] {0, 1}, 2, 2)
            .map(entries -> dictionary(1, null, null).entries());
    assertThat(column.test(POSITIVE)).containsExactly(TRUE, UNKNOWN);
    assertThat(column.flatten().isNull(1)).isTrue();
  }

  @Test
  void answersForNoRowsAndNoEntries() {
    assertThat(new DictionaryColumn(dictionary(), new int[0], 0).test(POSITIVE)).isEmpty();
  }
}
