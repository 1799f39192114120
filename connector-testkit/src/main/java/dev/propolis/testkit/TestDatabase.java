package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** A database in a {@link TestMetastore}. Threads may share it. */
public final class TestDatabase {
  private final TestMetastore metastore;
  private final String name;
  private final Location location;
  private final @Nullable TestStorage remote;

  TestDatabase(
      TestMetastore metastore, String name, Location location, @Nullable TestStorage remote) {
    this.metastore = metastore;
    this.name = name;
    this.location = location;
    this.remote = remote;
  }

  /** Returns the name, in lower case. */
  public String name() {
    return name;
  }

  /**
   * Returns the folder under which tables lie unless they are given a location.
   *
   * @throws IllegalStateException if the database is not local
   */
  public Path directory() {
    return location.directory();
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

  Location location() {
    return location;
  }

  /** Begins a file. One for a remote folder is written to a local copy of that folder first. */
  DataFile newFile(Storage storage) {
    Location folder = storage.location();
    if (folder.isLocal() || remote == null) {
      return new DataFile(storage, folder.directory(), null);
    }
    // The copies stay, so that a later insert sees which names are taken.
    return new DataFile(
        storage,
        Path.of(metastore.directory().toString(), "uploads", folder.withoutScheme()),
        remote);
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
