package dev.propolis.internal.thrift;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Catalog;
import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.Metastore;
import dev.propolis.internal.catalog.PartitionRecord;
import dev.propolis.internal.catalog.TableEditor;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.security.sasl.SaslClient;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Uses only the calls that Hive 2.3, 3.1 and 4.0 all answer. */
public final class ThriftCatalog implements Metastore {
  // The limit is a 16-bit field, so any other value would cut long lists short in silence.
  private static final short NO_LIMIT = -1;

  private final ClientPool clients;
  private final boolean isHive4OrLater;
  private final AtomicInteger partitionsPerCall = new AtomicInteger(PARTITION_BATCH);
  private volatile boolean refusesWholeTables;

  private ThriftCatalog(ClientPool clients) {
    this.clients = clients;
    // Hive 2.3 and 3.1 both answer "3.0".
    this.isHive4OrLater =
        clients
            .call("tell its version", client -> client.getVersion())
            .matches("([4-9]|\\d{2,})\\..*");
  }

  /** Throws unless the text is one or more addresses. */
  public static void validate(String uris) {
    Endpoint.parseAll(uris);
  }

  /**
   * Connects at once, so that a wrong address is found here.
   *
   * @param kerberos makes a SASL client for a metastore's host, if the metastores use Kerberos
   */
  public static Metastore open(
      String uris, Duration timeout, @Nullable Function<String, SaslClient> kerberos) {
    ClientPool clients = new ClientPool(Endpoint.parseAll(uris), timeout, kerberos);
    try {
      return new ThriftCatalog(clients);
    } catch (RuntimeException e) {
      clients.close();
      throw e;
    }
  }

  @Override
  public boolean isHive4OrLater() {
    return isHive4OrLater;
  }

  @Override
  public TableEditor editor() {
    return new ThriftEditor(clients);
  }

  @Override
  public List<String> databases() {
    return sorted(clients.call("list its databases", client -> client.get_all_databases()));
  }

  @Override
  public List<String> tableNames(String database) {
    List<String> names =
        clients.call("list the tables of " + database, client -> client.get_all_tables(database));
    // An unknown database lists as empty.
    if (names.isEmpty()) {
      List<String> databases = databases();
      if (!databases.contains(database)) {
        throw Catalog.unknownDatabase(database, databases);
      }
    }
    return sorted(names);
  }

  @Override
  public TableRecord table(String database, String name) {
    Optional<Table> table =
        clients.call(
            "describe " + database + "." + name,
            client -> {
              try {
                return Optional.of(fetchTable(client, database, name));
              } catch (NoSuchObjectException e) {
                return Optional.empty();
              }
            });
    return toRecord(
        table.orElseThrow(() -> Catalog.unknownTable(database, name, tableNames(database))));
  }

  @Override
  public List<TableRecord> tables(String database, List<String> names) {
    GetTablesRequest request = new GetTablesRequest(database);
    request.setTblNames(names);
    request.setCapabilities(capabilities());
    return clients
        .call(
            "describe the tables of " + database,
            client -> client.get_table_objects_by_name_req(request))
        .getTables()
        .stream()
        .map(ThriftCatalog::toRecord)
        .toList();
  }

  static Table fetchTable(ThriftHiveMetastore.Client client, String database, String name)
      throws TException {
    GetTableRequest request = new GetTableRequest(database, name);
    request.setCapabilities(capabilities());
    return client.get_table_req(request).getTable();
  }

  /** Without this claim, the metastore will not even describe an insert-only table. */
  private static ClientCapabilities capabilities() {
    return new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES));
  }

  @Override
  public List<String> partitionNames(TableRecord table) {
    List<String> names =
        clients.call(
            "list the partitions of " + table,
            client -> client.get_partition_names(table.database(), table.name(), NO_LIMIT));
    if (names.isEmpty()) {
      // A table that was dropped just now lists as empty too.
      table(table.database(), table.name());
    }
    return sorted(names);
  }

  @Override
  public List<PartitionRecord> partitionsIfFew(TableRecord table) {
    if (refusesWholeTables) {
      return List.of();
    }
    try {
      List<Partition> partitions =
          clients.call(
              "describe the partitions of " + table,
              client ->
                  client.get_partitions(
                      table.database(), table.name(), (short) (PARTITION_BATCH + 1)));
      return partitions.size() > PARTITION_BATCH ? List.of() : toRecords(partitions);
    } catch (PropolisException e) {
      if (e.code() != ErrorCode.METASTORE_ERROR) {
        throw e;
      }
      // Each refusal costs the idle sockets, so one is enough.
      if (exceedsLimit(e)) {
        refusesWholeTables = true;
      }
      return List.of();
    }
  }

  /** A server may limit a request's partitions. The size that it accepts is found by halving. */
  @Override
  public List<PartitionRecord> partitions(TableRecord table, List<String> names) {
    List<PartitionRecord> partitions = new ArrayList<>();
    int size = partitionsPerCall.get();
    while (partitions.size() < names.size()) {
      List<String> batch =
          names.subList(partitions.size(), Math.min(names.size(), partitions.size() + size));
      try {
        partitions.addAll(inOneCall(table, batch));
      } catch (PropolisException e) {
        if (e.code() != ErrorCode.METASTORE_ERROR || batch.size() == 1) {
          throw e;
        }
        size = batch.size() / 2;
        if (exceedsLimit(e)) {
          partitionsPerCall.accumulateAndGet(size, Math::min);
        }
      }
    }
    return partitions;
  }

  private static boolean exceedsLimit(PropolisException refusal) {
    return refusal.problem().message().contains("exceeds limit");
  }

  private List<PartitionRecord> inOneCall(TableRecord table, List<String> names) {
    List<Partition> partitions =
        clients.call(
            "describe the partitions of " + table,
            client -> client.get_partitions_by_names(table.database(), table.name(), names));
    if (partitions.size() != names.size()) {
      throw new PropolisException(
          ErrorCode.TABLE_CHANGED,
          "Partitions of " + table + " were dropped while they were being listed. Run again.");
    }
    return toRecords(partitions);
  }

  private static List<PartitionRecord> toRecords(List<Partition> partitions) {
    return partitions.stream()
        .map(partition ->
            new PartitionRecord(
                List.copyOf(partition.getValues()),
                orEmpty(partition.getParameters()),
                toDescriptor(partition.getSd())))
        .toList();
  }

  @Override
  public void close() {
    clients.close();
  }

  private static TableRecord toRecord(Table table) {
    return new TableRecord(
        table.getDbName(),
        table.getTableName(),
        requireNonNullElse(table.getTableType(), ""),
        orEmpty(table.getParameters()),
        toFields(table.isSetSd() ? table.getSd().getCols() : null),
        toFields(table.getPartitionKeys()),
        toDescriptor(table.getSd()),
        Stream.concat(
                Stream.ofNullable(table.isSetSd() ? table.getSd().getCols() : null),
                Stream.ofNullable(table.getPartitionKeys()))
            .flatMap(List::stream)
            .filter(FieldSchema::isSetComment)
            .collect(
                toMap(FieldSchema::getName, FieldSchema::getComment, (first, again) -> first)));
  }

  static List<Field> toFields(@Nullable List<FieldSchema> columns) {
    return columns == null
        ? List.of()
        : columns.stream()
            .map(column ->
                new Field(
                    column.getName().toLowerCase(Locale.ROOT),
                    HiveType.parse(requireNonNullElse(column.getType(), ""))))
            .toList();
  }

  static Descriptor toDescriptor(@Nullable StorageDescriptor stored) {
    StorageDescriptor descriptor = requireNonNullElse(stored, new StorageDescriptor());
    SerDeInfo serde = requireNonNullElse(descriptor.getSerdeInfo(), new SerDeInfo());
    return new Descriptor(
        requireNonNullElse(descriptor.getLocation(), ""),
        requireNonNullElse(descriptor.getInputFormat(), ""),
        requireNonNullElse(serde.getSerializationLib(), ""),
        orEmpty(serde.getParameters()));
  }

  static Map<String, String> orEmpty(@Nullable Map<String, String> parameters) {
    return parameters == null ? Map.of() : Collections.unmodifiableMap(parameters);
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }
}
