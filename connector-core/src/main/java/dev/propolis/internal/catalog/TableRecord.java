package dev.propolis.internal.catalog;

import dev.propolis.type.Field;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A table as the metastore holds it. */
public record TableRecord(
    String database,
    String name,
    String type,
    Map<String, String> parameters,
    List<Field> columns,
    List<Field> partitionKeys,
    Descriptor descriptor,
    Map<String, String> columnComments)
    implements Serializable {
  /** A table of which only this much is known. */
  public static TableRecord outline(
      String database,
      String name,
      List<Field> columns,
      List<Field> partitionKeys,
      Map<String, String> parameters) {
    return new TableRecord(
        database,
        name,
        "",
        parameters,
        columns,
        partitionKeys,
        new Descriptor("", "", "", Map.of()),
        Map.of());
  }

  /** The fields in the order of {@code SELECT *}. */
  public List<Field> fields() {
    return Stream.concat(columns.stream(), partitionKeys.stream()).toList();
  }

  /** By column, with the table's own under the empty name. */
  public Map<String, String> comments() {
    Map<String, String> all = new HashMap<>(columnComments);
    all.put("", parameters.getOrDefault("comment", ""));
    all.values().removeIf(comment -> comment.isBlank() || comment.equals("from deserializer"));
    return all;
  }

  /** A table or serde parameter, or the empty string. As in Hive, the table's wins. */
  public String parameter(String key) {
    return parameters.getOrDefault(key, descriptor.serdeParameters().getOrDefault(key, "")).strip();
  }

  public boolean isView() {
    return type.equals("VIRTUAL_VIEW");
  }

  public boolean isManaged() {
    return type.equals("MANAGED_TABLE") && !parameter("EXTERNAL").equalsIgnoreCase("true");
  }

  /** Parameters may hold secrets, so they are left out. */
  @Override
  public String toString() {
    return database + "." + name;
  }
}
