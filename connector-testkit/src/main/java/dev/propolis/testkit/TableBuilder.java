package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Describes a table and its first rows. By default it is external, Parquet and unpartitioned. */
public final class TableBuilder {
  private final TestDatabase database;
  private final String name;
  private final List<Column> columns;
  private final Map<String, String> parameters = new HashMap<>();
  private final Map<String, String> serdeParameters = new HashMap<>();
  private final Rows rows = new Rows();
  private List<Column> partitionKeys = List.of();
  private TableFormat format = TableFormat.PARQUET;
  private @Nullable FormatClasses classes;
  private Location location;
  private boolean managed;
  private int rowsPerGroup = Integer.MAX_VALUE;
  private boolean dictionary = true;

  TableBuilder(TestDatabase database, String name, List<Column> columns) {
    this.database = database;
    this.name = name.toLowerCase(Locale.ROOT);
    this.columns = columns;
    this.location = database.location().child(this.name);
  }

  /** Sets the partition columns, such as {@code "day string, region int"}. */
  public TableBuilder partitionedBy(String columns) {
    partitionKeys = Column.parseAll(columns);
    return this;
  }

  /** Sets the format of the files. */
  public TableBuilder storedAs(TableFormat format) {
    this.format = format;
    return this;
  }

  /** Makes the table managed. */
  public TableBuilder managed() {
    managed = true;
    return this;
  }

  /** Sets a table parameter. It is only recorded, and has no effect on the files. */
  public TableBuilder parameter(String key, String value) {
    parameters.put(key, value);
    return this;
  }

  /** Sets a serde parameter of the table and its partitions. It has no effect on the files. */
  public TableBuilder serdeParameter(String key, String value) {
    serdeParameters.put(key, value);
    return this;
  }

  /**
   * Registers these class names in place of the format's own. They need not exist, and null leaves
   * one unset. Rows are still written as {@link #storedAs} says.
   */
  public TableBuilder formatClasses(
      @Nullable String inputFormat, @Nullable String outputFormat, @Nullable String serde) {
    classes = new FormatClasses(inputFormat, outputFormat, serde);
    return this;
  }

  /** Sets the table's folder, which may hold files already. */
  public TableBuilder location(Path directory) {
    location = Location.of(directory);
    return this;
  }

  /**
   * Sets the table's location as Hive spells it. A remote one, such as {@code s3a://bucket/x}, is
   * registered without being contacted, and takes rows only in a database that has a {@link
   * TestStorage}.
   */
  public TableBuilder location(String location) {
    this.location = Location.of(location);
    return this;
  }

  /** Limits the rows in a Parquet row group or an ORC stripe. By default only size limits them. */
  public TableBuilder rowsPerGroup(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("rowsPerGroup must be positive, but is " + rows);
    }
    rowsPerGroup = rows;
    return this;
  }

  /** Turns dictionary encoding off. */
  public TableBuilder withoutDictionary() {
    dictionary = false;
    return this;
  }

  /**
   * Adds a row: the data columns, then the partition values. A value is a Boolean, Number, String,
   * byte[], LocalDate, LocalDateTime, List (for an array or a struct), Map, or null for NULL.
   * Decimals, dates and timestamps may also be text.
   */
  public TableBuilder row(@Nullable Object... values) {
    rows.add(values);
    return this;
  }

  /**
   * Adds rows as for {@link #row}. {@link #create()} streams them to the files in one pass, and the
   * iterator may hand out the same array each time.
   */
  public TableBuilder rows(Iterable<Object[]> rows) {
    this.rows.addAll(rows);
    return this;
  }

  /**
   * Writes one file for each partition that has rows, and registers the table and its partitions.
   *
   * @throws IllegalArgumentException if a row does not fit the columns
   * @throws IllegalStateException if the metastore refuses the table
   */
  public TestTable create() {
    Storage storage =
        new Storage(
            columns,
            location,
            format,
            classes != null ? classes : format.classes(),
            Map.copyOf(serdeParameters),
            new FileLayout(rowsPerGroup, dictionary));
    Table definition =
        database.newTable(name, managed ? "MANAGED_TABLE" : "EXTERNAL_TABLE", storage.toThrift());
    definition.setPartitionKeys(Column.toThrift(partitionKeys));
    if (!managed) {
      // The metastore believes this parameter over the table's type.
      definition.putToParameters("EXTERNAL", "TRUE");
    }
    parameters.forEach(definition::putToParameters);

    TestTable table = new TestTable(database, name, storage, new PartitionKeys(partitionKeys));
    table.create(definition, rows);
    return table;
  }
}
