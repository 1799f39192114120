package dev.propolis.result;

import dev.propolis.type.Field;
import java.util.List;

/**
 * A table that can be profiled, scanned and read.
 *
 * @param database the database
 * @param name the table
 * @param fields the fields as {@code SELECT *} gives them: data columns, then partition keys
 * @param partitionKeys the names of the fields that are partition keys
 * @param partitionCount the registered partitions; 0 if the table is not partitioned
 * @param format {@code PARQUET} or {@code ORC}; a partition may have the other one
 * @param location the table's directory; a partition may lie elsewhere
 * @param managed whether dropping the table deletes its files; false for an external table
 */
public record Container(
    String database,
    String name,
    List<Field> fields,
    List<String> partitionKeys,
    int partitionCount,
    String format,
    String location,
    boolean managed) {
  public Container {
    fields = List.copyOf(fields);
    partitionKeys = List.copyOf(partitionKeys);
  }
}
