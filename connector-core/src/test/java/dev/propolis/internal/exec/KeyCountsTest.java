package dev.propolis.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.batch.Batch;
import dev.propolis.batch.LongColumn;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyCountsTest {
  private static final Field ID = new Field("id", HiveType.BIGINT);

  @Test
  void repeatsAfterManyDifferentKeysTakeNoRoom(@TempDir Path spill) {
    int distinct = 30 * Batch.MAX_ROWS;
    int rows = 700 * Batch.MAX_ROWS;
    try (Workers workers = new Workers(new Allowance(1, 16 << 20, spill, 0L, false));
        Scratch scratch = new Scratch(workers)) {
      KeyCounts counts = new KeyCounts(RowKey.of(List.of(ID)), scratch, false);
      for (long first = 0; first < rows; first += Batch.MAX_ROWS) {
        long[] ids =
            LongStream.range(first, first + Batch.MAX_ROWS)
                .map(id -> Math.min(id, distinct))
                .toArray();
        counts.add(
            new Batch.Layout(List.of(ID))
                .batch(first, ids.length, new LongColumn(ID.type(), ids, ids.length, null)));
      }
      counts.finish();

      assertThat(counts.spectrum())
          .isEqualTo(Map.of(1L, (long) distinct, (long) rows - distinct, 1L));
    }
  }
}
