package dev.propolis.result;

import dev.propolis.error.DeclineReason;
import dev.propolis.type.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table that is not read, because its files alone would not give Hive's answer.
 *
 * @param database the database
 * @param name the table
 * @param reason the kind of table
 * @param message what was found
 * @param advice what can be done about it
 * @param fields data columns, then partition keys, as far as the metastore knows them
 * @param partitionKeys the names of the fields that are partition keys
 * @param partitionCount the registered partitions
 * @param format {@code PARQUET}, {@code ORC}, {@code TEXTFILE} or the input format's class, if any
 * @param location the table's directory, if it has one
 * @param managed whether dropping the table deletes its files
 * @param comments by column, with the table's own under the empty name
 */
public record DeclinedTable(
    String database,
    String name,
    DeclineReason reason,
    String message,
    String advice,
    List<Field> fields,
    List<String> partitionKeys,
    int partitionCount,
    @Nullable String format,
    @Nullable String location,
    boolean managed,
    Map<String, String> comments) {
  public DeclinedTable {
    comments = Collections.unmodifiableMap(new TreeMap<>(comments));
    fields = List.copyOf(fields);
    partitionKeys = List.copyOf(partitionKeys);
  }
}
