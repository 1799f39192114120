package dev.propolis.testkit;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** A table's partition columns, and Hive's way of turning their values into text and folders. */
final class PartitionKeys {
  private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
  private static final String ESCAPED_CHARACTERS = "\"#%'*/:=?[\\]^{\177";

  private final List<Column> columns;
  private final List<TypeDescription> types = new ArrayList<>();

  PartitionKeys(List<Column> columns) {
    this.columns = columns;
  }

  List<Column> columns() {
    return columns;
  }

  /** Returns the metastore's text for the partition values at the end of a row. */
  List<String> valuesOf(Object[] row) {
    if (types.isEmpty()) {
      types.addAll(columns.stream().map(Column::parsedType).toList());
    }
    int first = row.length - columns.size();
    List<String> values = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      Object value = Values.convert(columns.get(i).name(), types.get(i), row[first + i]);
      if (value instanceof byte[] || !types.get(i).getCategory().isPrimitive()) {
        throw new IllegalArgumentException(
            "Rows cannot be partitioned by type " + types.get(i) + "; use TestTable.partition");
      }
      values.add(orNullValue(value == null ? null : Values.text(value)));
    }
    return values;
  }

  /** Checks the number of values that a caller gave as text, and names the NULL ones. */
  List<String> normalize(List<? extends @Nullable String> values) {
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("The table is not partitioned");
    }
    if (values.size() != columns.size()) {
      throw new IllegalArgumentException(
          "Partition "
              + values
              + " needs one value for each of "
              + columns.stream().map(Column::name).toList());
    }
    return values.stream().map(PartitionKeys::orNullValue).toList();
  }

  /** Returns the partition's path below the table, such as {@code day=2026-03-01/region=7}. */
  String path(List<String> values) {
    StringJoiner path = new StringJoiner("/");
    for (int i = 0; i < columns.size(); i++) {
      path.add(
          escape(columns.get(i).name().toLowerCase(Locale.ROOT)) + "=" + escape(values.get(i)));
    }
    return path.toString();
  }

  /** Hive files the empty string under the NULL partition too. */
  private static String orNullValue(@Nullable String value) {
    return value == null || value.isEmpty() ? NULL_VALUE : value;
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || ESCAPED_CHARACTERS.indexOf(c) >= 0) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }
}
