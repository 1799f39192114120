package dev.propolis.packaging;

import dev.propolis.check.Check;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table whose right answers follow from its size: ids count from 1, and every tenth row has no
 * name.
 */
record LoadTable(String database, String name, int rows, boolean isCorrupt) {
  private static final int DAYS = 3;

  /** Every 50th is large, and some of the local ones are cut short. */
  static LoadTable create(TestDatabase db, int number, boolean isLocal) {
    int rows = number % 50 == 7 ? 200_000 : 20 + number % 400;
    LoadTable table = new LoadTable(db.name(), "t" + number, rows, isLocal && number % 10 == 4);
    TestTable created =
        db.table(table.name, "id bigint, name string, bucket int")
            .partitionedBy("day int")
            .storedAs(number % 3 == 0 ? TableFormat.ORC : TableFormat.PARQUET)
            .rows(
                IntStream.rangeClosed(1, rows)
                    .mapToObj(id ->
                        new Object[] {
                          id, id % 10 == 0 ? null : "name " + id, Math.min(id, rows - 4), id % DAYS
                        })
                    .toList())
            .create();
    if (table.isCorrupt) {
      try (FileChannel file = FileChannel.open(created.files().get(1), StandardOpenOption.WRITE)) {
        file.truncate(file.size() / 2);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return table;
  }

  long sumOfIds() {
    return rows * (rows + 1L) / 2;
  }

  List<Check> checks() {
    return List.of(
        Check.notNull(name, "name"),
        Check.unique(name, "bucket"),
        Check.existsIn(name, "id", name, "bucket"));
  }

  List<Long> failedCounts() {
    return List.of(rows / 10L, 5L, 4L);
  }
}
