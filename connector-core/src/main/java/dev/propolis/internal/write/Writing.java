package dev.propolis.internal.write;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.exec.Allowance;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.spi.RecordSink;
import dev.propolis.spi.StorageHandler;
import dev.propolis.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A write that has begun.
 *
 * @param partition its name, if the table has partitions
 * @param partitionValues by key, as the metastore spells them
 */
public record Writing(
    TableRecord table,
    @Nullable String partition,
    Map<String, String> partitionValues,
    RecordSink sink) {
  /**
   * What is asked for.
   *
   * @param key makes an append happen only once
   */
  public record Request(
      String database,
      String table,
      Map<String, Object> partition,
      boolean replaces,
      @Nullable String key) {}

  public static Writing begin(
      Warehouse warehouse, List<StorageHandler> handlers, Allowance allowance, Request request) {
    TableRecord table = warehouse.catalog().table(request.database(), request.table());
    Map<String, String> properties = new HashMap<>(table.descriptor().serdeParameters());
    properties.putAll(table.parameters());
    StorageHandler.Table described =
        new StorageHandler.Table(
            table.database(), table.name(), table.columns(), Map.copyOf(properties));
    Optional<StorageHandler> handler =
        handlers.stream().filter(each -> each.handles(described)).findFirst();
    if (handler.isEmpty()) {
      requireFiles(warehouse, table);
    }
    requireWritableColumns(table);
    List<String> partition =
        PartitionValues.resolve(warehouse.catalog(), table, request.partition());
    if (handler.isPresent()) {
      if (request.replaces() || request.key() != null || !partition.isEmpty()) {
        throw Destination.refusal(
            table, "Its storage handler takes only plain appends: no replace, key or partition.");
      }
      return new Writing(table, null, Map.of(), handler.get().append(described));
    }
    Destination destination = Destination.of(warehouse, table, partition, request.replaces());
    Map<String, String> values = new HashMap<>();
    IntStream.range(0, partition.size())
        .forEach(i -> values.put(table.partitionKeys().get(i).name(), partition.get(i)));
    return new Writing(
        table,
        partition.isEmpty() ? null : destination.partitionName(),
        values,
        new FileSink(destination, request.key(), allowance));
  }

  private static void requireFiles(Warehouse warehouse, TableRecord table) {
    if (table.parameter("storage_handler").toLowerCase(Locale.ROOT).contains("cassandra")) {
      throw Destination.refusal(
          table,
          "Cassandra keeps its rows. Add connector-cassandra, and give the connection storageHandler(CassandraTables.on(session)).");
    }
    warehouse.classifier().require(table);
  }

  private static void requireWritableColumns(TableRecord table) {
    table.fields().stream()
        .filter(field -> !field.type().isReadable())
        .findFirst()
        .ifPresent(field -> {
          throw Destination.refusal(
              table,
              "Its column "
                  + field.name()
                  + " is of type "
                  + field.type()
                  + ", which is not supported.");
        });
  }

  /** Whether a record's own value for a partition key is the one that is being written to. */
  public boolean isInPartition(Field key, @Nullable Object value) {
    return PartitionValues.isSame(key, requireNonNull(partitionValues.get(key.name())), value);
  }
}
