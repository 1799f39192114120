package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** A database in a {@link TestMetastore}. Threads may share it. */
public final class TestDatabase {
  private final TestMetastore metastore;
  private final String name;
  private final Path directory;

  TestDatabase(TestMetastore metastore, String name, Path directory) {
    this.metastore = metastore;
    this.name = name;
    this.directory = directory;
  }

  /** Returns the name, in lower case. */
  public String name() {
    return name;
  }

  /** Returns the folder under which tables lie unless they are given a location. */
  public Path directory() {
    return directory;
  }

  /** Returns the server that holds this database. */
  public TestMetastore metastore() {
    return metastore;
  }

  /**
   * Begins a table, which exists once {@link TableBuilder#create()} is called.
   *
   * @param columns names and Hive types, such as {@code "id bigint, tags array<string>"}
   */
  public TableBuilder table(String name, String columns) {
    return new TableBuilder(this, name, Column.parseAll(columns));
  }

  /** Creates a view. The metastore keeps the query's text without checking it. */
  public void view(String name, String columns, String query) {
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(Column.toThrift(Column.parseAll(columns)));
    storage.setInputFormat(TableFormat.TEXTFILE.classes().inputFormat());
    storage.setOutputFormat(TableFormat.TEXTFILE.classes().outputFormat());
    storage.setSerdeInfo(new SerDeInfo());
    Table view = newTable(name, "VIRTUAL_VIEW", storage);
    view.setViewOriginalText(query);
    view.setViewExpandedText(query);
    metastore.client().createTable(view);
  }

  Table newTable(String tableName, String type, StorageDescriptor storage) {
    Table table = new Table();
    table.setDbName(name);
    table.setTableName(tableName);
    table.setTableType(type);
    table.setOwner("testkit");
    table.setSd(storage);
    table.setPartitionKeys(List.of());
    table.setParameters(new HashMap<>());
    return table;
  }
}
