package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes one partition. It has its table's columns and format, and a folder below it. */
public final class PartitionBuilder {
  private final TestTable table;
  private final List<String> values;
  private final Rows rows = new Rows();
  private Storage storage;

  PartitionBuilder(TestTable table, List<String> values, Storage storage) {
    this.table = table;
    this.values = values;
    this.storage = storage;
  }

  /** Puts the partition in another folder, which may hold files already. */
  public PartitionBuilder location(Path directory) {
    storage = storage.withLocation(Location.of(directory));
    return this;
  }

  /** Puts the partition at another location, as for {@link TableBuilder#location(String)}. */
  public PartitionBuilder location(String location) {
    storage = storage.withLocation(Location.of(location));
    return this;
  }

  /** Gives the partition a format of its own. */
  public PartitionBuilder storedAs(TableFormat format) {
    storage = storage.withFormat(format);
    return this;
  }

  /** Gives the partition data columns of its own, as if the table had been altered since. */
  public PartitionBuilder columns(String columns) {
    storage = storage.withColumns(Column.parseAll(columns));
    return this;
  }

  /** Adds a row as for {@link TableBuilder#row}, but with the data columns only. */
  public PartitionBuilder row(@Nullable Object... values) {
    rows.add(values);
    return this;
  }

  /** Adds rows as for {@link TableBuilder#rows}, but with the data columns only. */
  public PartitionBuilder rows(Iterable<Object[]> rows) {
    this.rows.addAll(rows);
    return this;
  }

  /**
   * Writes the rows, if there are any, to one file, and registers the partition.
   *
   * @throws IllegalArgumentException if a row does not fit the columns
   * @throws IllegalStateException if the metastore refuses the partition, or has it already
   */
  public TestPartition create() {
    TestPartition partition = new TestPartition(values, storage);
    table.createPartition(partition, rows);
    return partition;
  }
}
