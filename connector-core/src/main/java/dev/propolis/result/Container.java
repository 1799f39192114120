package dev.propolis.result;

import dev.propolis.type.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table that can be profiled, scanned and read.
 *
 * @param database the database
 * @param name the table
 * @param route which way its rows come
 * @param fields the fields as {@code SELECT *} gives them: data columns, then partition keys
 * @param partitionKeys the names of the fields that are partition keys
 * @param partitionCount the registered partitions; 0 if the table is not partitioned
 * @param format {@code PARQUET}, {@code ORC}, {@code TEXTFILE} or the input format's class, if any;
 *     a partition may have another
 * @param location the table's directory, if it has one; a partition may lie elsewhere
 * @param managed whether dropping the table deletes its files; false for an external table
 * @param comments by column, with the table's own under the empty name
 */
public record Container(
    String database,
    String name,
    Route route,
    List<Field> fields,
    List<String> partitionKeys,
    int partitionCount,
    @Nullable String format,
    @Nullable String location,
    boolean managed,
    Map<String, String> comments) {
  public Container {
    comments = Collections.unmodifiableMap(new TreeMap<>(comments));
    fields = List.copyOf(fields);
    partitionKeys = List.copyOf(partitionKeys);
  }
}
