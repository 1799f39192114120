package dev.propolis.internal.thrift;

import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.PartitionNames;
import dev.propolis.internal.catalog.PartitionRecord;
import dev.propolis.internal.catalog.Placement;
import dev.propolis.internal.catalog.TableEditor;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * A change sends a whole table or partition back, so each is fetched just before, to undo as little
 * as possible of what others do meanwhile.
 */
record ThriftEditor(ClientPool clients) implements TableEditor {
  private static final Set<String> STATISTICS =
      Set.of(Placement.ACCURATE_STATISTICS, "numRows", "numFiles", "rawDataSize", "totalSize");

  // Within this JVM at least, two changes to a table never overlap.
  private static final List<Lock> TURNS =
      Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();

  @Override
  public Optional<Placement> placement(TableRecord table, List<String> partition) {
    return clients.call(
        "describe " + table,
        client -> {
          if (partition.isEmpty()) {
            Table stored = fetch(client, table);
            return Optional.of(placement(partition, stored.getParameters(), stored.getSd()));
          }
          return fetch(client, table, partition)
              .map(stored -> placement(stored.getValues(), stored.getParameters(), stored.getSd()));
        });
  }

  private static Placement placement(
      List<String> values, @Nullable Map<String, String> parameters, StorageDescriptor stored) {
    return new Placement(
        new PartitionRecord(
            values, ThriftCatalog.orEmpty(parameters), ThriftCatalog.toDescriptor(stored)),
        ThriftCatalog.toFields(stored.getCols()),
        stored.getBucketColsSize() > 0 || stored.isStoredAsSubDirectories());
  }

  @Override
  public boolean addPartition(TableRecord table, List<String> partition, String location) {
    return clients.change(
        "add a partition to " + table,
        client -> {
          Partition added = new Partition();
          added.setDbName(table.database());
          added.setTableName(table.name());
          added.setValues(partition);
          added.setSd(movedTo(location, fetch(client, table).getSd()));
          added.setParameters(new HashMap<>());
          try {
            client.add_partitions(List.of(added));
            return true;
          } catch (AlreadyExistsException e) {
            return false;
          }
        });
  }

  @Override
  public void dropStatistics(TableRecord table, List<String> partition) {
    alter(table, partition, (own, ofTable) -> own);
  }

  @Override
  public void relocate(TableRecord table, List<String> partition, String location) {
    alter(table, partition, (own, ofTable) -> movedTo(location, ofTable));
  }

  private void alter(
      TableRecord table, List<String> partition, BinaryOperator<StorageDescriptor> change) {
    // Or the server would list the files, to count them.
    EnvironmentContext quietly = new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));
    Lock turn = TURNS.get(Math.floorMod(table.toString().hashCode(), TURNS.size()));
    turn.lock();
    try {
      clients.change(
          "alter " + table,
          client -> {
            Table stored = fetch(client, table);
            if (partition.isEmpty()) {
              stored.setSd(change.apply(stored.getSd(), stored.getSd()));
              stored.setParameters(withoutStatistics(stored.getParameters()));
              client.alter_table_with_environment_context(
                  table.database(), table.name(), stored, quietly);
            } else {
              Partition part =
                  fetch(client, table, partition)
                      .filter(found -> found.getValues().equals(partition))
                      .orElseThrow(() -> new NoSuchObjectException("the partition was dropped"));
              part.setSd(change.apply(part.getSd(), stored.getSd()));
              part.setParameters(withoutStatistics(part.getParameters()));
              client.alter_partition_with_environment_context(
                  table.database(), table.name(), part, quietly);
            }
            return stored;
          });
    } finally {
      turn.unlock();
    }
  }

  private static StorageDescriptor movedTo(String location, StorageDescriptor stored) {
    stored.setLocation(location);
    // Spark reads its own tables from this path.
    if (stored.getSerdeInfo().isSetParameters()) {
      stored.getSerdeInfo().getParameters().replace("path", location);
    }
    return stored;
  }

  /** Also without the time of the last change, which the server then sets. */
  private static Map<String, String> withoutStatistics(@Nullable Map<String, String> parameters) {
    Map<String, String> kept = new HashMap<>(ThriftCatalog.orEmpty(parameters));
    kept.keySet()
        .removeIf(key ->
            STATISTICS.contains(key)
                || key.startsWith("spark.sql.statistics.")
                || key.equals("transient_lastDdlTime"));
    return kept;
  }

  private static Table fetch(ThriftHiveMetastore.Client client, TableRecord table)
      throws TException {
    return ThriftCatalog.fetchTable(client, table.database(), table.name());
  }

  private static Optional<Partition> fetch(
      ThriftHiveMetastore.Client client, TableRecord table, List<String> partition)
      throws TException {
    List<String> name = List.of(PartitionNames.of(table.partitionKeys(), partition));
    return client.get_partitions_by_names(table.database(), table.name(), name).stream()
        .findFirst();
  }

  @Override
  public String locationOf(String database) {
    return clients
        .call("describe " + database, client -> client.get_database(database))
        .getLocationUri();
  }

  @Override
  public void createTable(String database, String name, List<Field> columns, String location) {
    SerDeInfo serde = new SerDeInfo();
    serde.setSerializationLib(Descriptor.PARQUET_SERDE);
    serde.setParameters(Map.of());
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(
        columns.stream()
            .map(column -> new FieldSchema(column.name(), column.type().toString(), null))
            .toList());
    storage.setLocation(location);
    storage.setInputFormat(Descriptor.PARQUET_INPUT_FORMAT);
    storage.setOutputFormat(Descriptor.PARQUET_OUTPUT_FORMAT);
    storage.setSerdeInfo(serde);
    storage.setNumBuckets(-1);
    Table table = new Table();
    table.setDbName(database);
    table.setTableName(name);
    table.setTableType("EXTERNAL_TABLE");
    table.setSd(storage);
    table.setPartitionKeys(List.of());
    // The metastore believes this parameter over the type.
    table.setParameters(Map.of("EXTERNAL", "TRUE"));
    clients.change(
        "create " + database + "." + name,
        client -> {
          try {
            client.create_table(table);
            return true;
          } catch (AlreadyExistsException e) {
            return false;
          }
        });
  }
}
