package dev.propolis.internal.write;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Decline;
import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.LocationPolicy;
import dev.propolis.internal.catalog.PartitionNames;
import dev.propolis.internal.catalog.Placement;
import dev.propolis.internal.catalog.TableEditor;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.source.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A table or partition that files may be written to.
 *
 * @param partition its values; none for a table without partitions
 * @param replaces whether its rows are to be replaced, in the table's format
 * @param placement absent if the partition does not exist yet
 */
record Destination(
    Warehouse warehouse,
    TableRecord table,
    List<String> partition,
    boolean replaces,
    Optional<Placement> placement) {
  // Hidden, so that neither a query nor a search for new partitions looks into it.
  private static final String VERSIONS = "/_versions/";
  private static final Pattern IN_VERSIONS = Pattern.compile(VERSIONS + "[0-9a-f-]{36}/*$");

  /** Refuses whatever Hive would not read back as it was written. */
  static Destination of(
      Warehouse warehouse, TableRecord table, List<String> partition, boolean replaces) {
    TableEditor editor = warehouse.catalog().editor();
    Optional<Placement> placement = editor.placement(table, partition);
    Placement ofTable =
        (partition.isEmpty() ? placement : editor.placement(table, List.of())).orElseThrow();
    if (ofTable.isBucketed() || !table.parameter("spark.sql.sources.schema.numBuckets").isEmpty()) {
      throw refusal(
          table,
          "It is bucketed, so each row belongs in a file that its engine chooses. Write with that engine.");
    }
    if (!replaces && table.parameter("immutable").equalsIgnoreCase("true")) {
      throw refusal(table, "It is marked immutable, and so takes no appends.");
    }
    if (!partition.isEmpty() && placement.isPresent()) {
      // The metastore's database may ignore trailing spaces, or letter case.
      if (!placement.get().partition().values().equals(partition)) {
        throw new PropolisException(
            ErrorCode.INVALID_PARTITION,
            "The metastore cannot tell this partition of "
                + table
                + " from one that differs in spaces or letter case. Spell it as that one, or use another value.");
      }
      warehouse.classifier().require(table, placement.get().partition());
      if (!replaces
          && (placement.get().isBucketed() || !placement.get().columns().equals(table.columns()))) {
        throw refusal(
            table,
            "The partition still has the columns or buckets that the table once had. Replace it, or alter the table with CASCADE.");
      }
    }
    return new Destination(warehouse, table, partition, replaces, placement);
  }

  static PropolisException refusal(TableRecord table, String reason) {
    return new PropolisException(
        ErrorCode.NOT_WRITABLE, "Cannot write to " + table + ". " + reason);
  }

  /** The same place as it is now, which must still take the same file. */
  Destination again() {
    TableRecord now = warehouse.catalog().table(table.database(), table.name());
    warehouse.classifier().require(now);
    if (now.fields().equals(table.fields())) {
      Destination current = of(warehouse, now, partition, replaces);
      if (current.format() == format()) {
        return current;
      }
    }
    throw new PropolisException(
        ErrorCode.TABLE_CHANGED,
        "The columns or the format of " + table + " changed during the write.");
  }

  TableEditor editor() {
    return warehouse.catalog().editor();
  }

  Descriptor.Format format() {
    return placement
        .filter(unused -> !replaces)
        .map(existing -> existing.partition().descriptor())
        .orElse(table.descriptor())
        .format()
        .orElseThrow();
  }

  String partitionName() {
    return PartitionNames.of(table.partitionKeys(), partition);
  }

  /** Where Hive would put the partition. */
  String usualDirectory() {
    return home() + "/" + partitionName();
  }

  /** A directory that nothing has used, inside the table's own. */
  String freshDirectory() {
    return home() + VERSIONS + UUID.randomUUID();
  }

  private String home() {
    return IN_VERSIONS
        .matcher(table.descriptor().location())
        .replaceFirst("")
        .replaceFirst("/+$", "");
  }

  /** A location of the metastore as storage spells it, if the connection may go there. */
  String inStorage(String location) {
    LocationPolicy policy = warehouse.classifier().locations();
    Decline.requireNone(policy.check(location), table);
    return policy.canonical(location);
  }

  boolean isAt(String location) {
    return editor()
        .placement(table, partition)
        .filter(now -> warehouse.classifier().locations().isSame(now.location(), location))
        .isPresent();
  }
}
