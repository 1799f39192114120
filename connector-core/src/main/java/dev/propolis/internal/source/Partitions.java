package dev.propolis.internal.source;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.Condition;
import dev.propolis.batch.FlatColumn;
import dev.propolis.convert.HiveText;
import dev.propolis.internal.catalog.PartitionNames;
import dev.propolis.internal.catalog.PartitionRecord;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.Filter;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partitions that a filter leaves. The filter is evaluated here, on typed values, because
 * the metastore compares text and would miss {@code month=01}.
 */
final class Partitions {
  private Partitions() {}

  /** Ordered by name. */
  static List<Partition> matching(FileTable table, List<String> names) {
    TableRecord record = table.record;
    String sparkPath = record.descriptor().serdeParameters().getOrDefault("path", "");
    if (!sparkPath.isEmpty() && !pathOf(sparkPath).equals(pathOf(record.descriptor().location()))) {
      table.warn(
          "Spark's path for this table is not its location, so Spark may read other files. The location is read, as Hive does.");
    }
    if (record.partitionKeys().isEmpty()) {
      return List.of(table.warehouse.partition("", List.of(), record.descriptor()));
    }

    List<Partition> partitions = new ArrayList<>();
    try (Lookahead<List<PartitionRecord>> batches = table.warehouse.partitions(record, names)) {
      batches.forEachRemaining(
          batch -> batch.forEach(partition -> partitions.add(readable(table, partition))));
    }
    partitions.sort(Comparator.comparing(Partition::name));
    partitions.forEach(partition -> warnOfOddValues(table, partition));
    return List.copyOf(partitions);
  }

  private static String pathOf(String location) {
    return location.replaceFirst("^[\\w+.-]+:(//[^/]*)?", "").replaceFirst("/+$", "");
  }

  static List<String> prune(Table table, List<String> names, Filter filter) {
    Condition couldMatch =
        filter.weakenedTo(table.record.partitionKeys()).bind(table.schema(), oddity -> {});
    List<Field> keys = List.copyOf(couldMatch.fields());
    Batch.Layout layout = new Batch.Layout(keys);
    List<String> matching = new ArrayList<>();
    for (var parts = Lookahead.inBatches(names, Batch.MAX_ROWS); parts.hasNext(); ) {
      List<String> part = parts.next();
      List<List<String>> values =
          keys.isEmpty() ? List.of() : part.stream().map(PartitionNames::values).toList();
      Column[] columns =
          keys.stream()
              .map(key -> column(key, table.record.partitionKeys().indexOf(key), values))
              .toArray(Column[]::new);
      Batch kept = layout.batch(0, part.size(), columns).where(couldMatch);
      for (int row = 0; row < kept.size(); row++) {
        matching.add(part.get((int) kept.position(row)));
      }
    }
    return matching;
  }

  static FlatColumn column(Field key, int index, List<List<String>> partitions) {
    List<@Nullable Object> values = new ArrayList<>();
    partitions.forEach(partition -> values.add(typed(key, partition.get(index))));
    return FlatColumn.of(key.type(), values);
  }

  static @Nullable Object typed(Field key, String value) {
    return value.equals(PartitionNames.NULL_VALUE) ? null : HiveText.parse(key.type(), value);
  }

  private static Partition readable(FileTable table, PartitionRecord partition) {
    table.warehouse.classifier().require(table.record, partition);
    return table.warehouse.partition(
        PartitionNames.of(table.record, partition), partition.values(), partition.descriptor());
  }

  private static void warnOfOddValues(FileTable table, Partition partition) {
    for (int i = 0; i < partition.values().size(); i++) {
      Field key = table.record.partitionKeys().get(i);
      String value = partition.values().get(i);
      if (!value.equals(PartitionNames.NULL_VALUE) && typed(key, value) == null) {
        table.warn(
            "In partition "
                + partition.name()
                + ", "
                + key.name()
                + " is no "
                + key.type()
                + ", and is read as NULL.");
      }
    }
  }
}
