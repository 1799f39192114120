package dev.propolis.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * A table in a {@link TestDatabase}. A call that fails leaves none of its data files behind. Use a
 * table from one thread at a time.
 */
public final class TestTable {
  private final TestDatabase database;
  private final String name;
  private final Storage storage;
  private final PartitionKeys keys;

  /** By their values. A table with no partition keys keeps its files under the empty list. */
  private final Map<List<String>, TestPartition> partitions = new HashMap<>();

  TestTable(TestDatabase database, String name, Storage storage, PartitionKeys keys) {
    this.database = database;
    this.name = name;
    this.storage = storage;
    this.keys = keys;
    if (keys.columns().isEmpty()) {
      partitions.put(List.of(), new TestPartition(List.of(), storage));
    }
  }

  /** Returns the name, in lower case and without the database. */
  public String name() {
    return name;
  }

  /**
   * Returns the table's folder.
   *
   * @throws IllegalStateException if its location is not local
   */
  public Path directory() {
    return storage.location().directory();
  }

  /**
   * Returns the data files that this fixture has written, in all partitions, sorted. For uploaded
   * files these are local copies.
   */
  public List<Path> files() {
    return partitions.values().stream().flatMap(each -> each.files().stream()).sorted().toList();
  }

  /** Returns the location as the metastore has it, such as {@code file:/data/t}. */
  public String location() {
    return storage.location().text();
  }

  /** Returns the locations of the data files that this fixture has written, sorted. */
  public List<String> fileLocations() {
    return partitions.values().stream()
        .flatMap(each -> each.fileLocations().stream())
        .sorted()
        .toList();
  }

  /**
   * Writes one more file to each partition that the rows fall in, and registers the new partitions.
   * Rows are as for {@link TableBuilder#row}.
   *
   * @throws IllegalArgumentException if a row does not fit the columns
   */
  public void insert(Iterable<Object[]> rows) {
    insertThen(new Rows().addAll(rows), this::register);
  }

  /**
   * Begins a partition, which exists once {@link PartitionBuilder#create()} is called.
   *
   * @param values the text for the metastore, which is not checked against the keys' types
   */
  public PartitionBuilder partition(@Nullable String... values) {
    List<String> normalized =
        keys.normalize(Arrays.asList(values == null ? new String[1] : values));
    return new PartitionBuilder(this, normalized, defaultStorage(normalized));
  }

  /** Registers empty partitions, given their values as for {@link #partition}. */
  public void addPartitions(List<List<String>> values) {
    database.metastore().requireOpen();
    register(values.stream().map(keys::normalize).map(this::newPartition).toList());
  }

  void create(Table definition, Rows rows) {
    insertThen(
        rows,
        added -> {
          createFolder(storage.location());
          database.metastore().client().createTable(definition);
          register(added);
        });
  }

  void createPartition(TestPartition partition, Rows rows) {
    Map<TestPartition, DataFile> files = new HashMap<>();
    keepOrDiscard(
        files,
        () -> {
          rows.forEach(row -> {
            Rows.requireWidth(row, partition.storage().columns());
            files.computeIfAbsent(partition, each -> database.newFile(each.storage())).add(row);
          });
          files.values().forEach(DataFile::finish);
          register(List.of(partition));
        });
  }

  /** Files come first, so that a bad row leaves the metastore as it was. */
  private void insertThen(Rows rows, Consumer<Collection<TestPartition>> registration) {
    List<Column> rowColumns =
        Stream.concat(storage.columns().stream(), keys.columns().stream()).toList();
    Map<List<String>, TestPartition> added = new LinkedHashMap<>();
    Map<TestPartition, DataFile> files = new HashMap<>();
    keepOrDiscard(
        files,
        () -> {
          rows.forEach(row -> {
            Rows.requireWidth(row, rowColumns);
            List<String> values = keys.valuesOf(row);
            TestPartition partition = partitions.get(values);
            if (partition == null) {
              partition = added.computeIfAbsent(values, this::newPartition);
            }
            files.computeIfAbsent(partition, this::newFileForTableRows).add(row);
          });
          files.values().forEach(DataFile::finish);
          registration.accept(added.values());
        });
  }

  private void keepOrDiscard(Map<TestPartition, DataFile> files, Runnable writing) {
    database.metastore().requireOpen();
    try {
      writing.run();
    } catch (RuntimeException | Error e) {
      files.values().forEach(file -> file.discard(e));
      throw e;
    }
    files.forEach((partition, file) -> partition.addFile(file.path()));
  }

  private DataFile newFileForTableRows(TestPartition partition) {
    if (!partition.storage().columns().equals(storage.columns())) {
      throw new IllegalArgumentException(
          "Cannot insert into partition " + partition.values() + ", which has its own columns");
    }
    return database.newFile(partition.storage());
  }

  private TestPartition newPartition(List<String> values) {
    return new TestPartition(values, defaultStorage(values));
  }

  private Storage defaultStorage(List<String> values) {
    return storage.withLocation(storage.location().child(keys.path(values)));
  }

  private void register(Collection<TestPartition> added) {
    List<Partition> definitions = new ArrayList<>();
    for (TestPartition partition : added) {
      createFolder(partition.storage().location());
      Partition definition = new Partition();
      definition.setDbName(database.name());
      definition.setTableName(name);
      definition.setValues(partition.values());
      definition.setSd(partition.storage().toThrift());
      definition.setParameters(Map.of());
      definitions.add(definition);
    }
    database.metastore().client().addPartitions(definitions);
    added.forEach(partition -> partitions.put(partition.values(), partition));
  }

  /** The server would create a missing folder too, but it runs chmod as a process for each. */
  private static void createFolder(Location location) {
    try {
      if (location.isLocal()) {
        Files.createDirectories(location.directory());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create " + location.text(), e);
    }
  }
}
