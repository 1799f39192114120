package dev.propolis.internal.hs2;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the output of {@code DESCRIBE FORMATTED}, which is all that a user without the metastore
 * gets.
 */
final class Description {
  private Description() {}

  static TableRecord parse(String database, String name, List<List<@Nullable String>> rows) {
    List<Field> columns = new ArrayList<>();
    List<Field> partitionKeys = new ArrayList<>();
    Map<String, String> facts = new HashMap<>();
    Map<String, String> parameters = new HashMap<>();
    Map<String, String> serdeParameters = new HashMap<>();
    Map<String, String> comments = new HashMap<>();
    String section = "";
    String fact = "";
    for (List<@Nullable String> row : rows) {
      if (row.size() < 3) {
        throw new PropolisException(
            ErrorCode.HIVESERVER2_ERROR,
            "HiveServer2 describes tables in an unknown form. Add ?hive.ddl.output.format=text to its URL.");
      }
      String first = cell(row, 0);
      String second = cell(row, 1);
      if (first.startsWith("# ") && second.isEmpty()) {
        section = first;
      } else if (section.isEmpty() || section.equals("# Partition Information")) {
        if (!first.isEmpty() && !second.isEmpty() && !second.equals("data_type")) {
          (section.isEmpty() ? columns : partitionKeys)
              .add(new Field(first.toLowerCase(Locale.ROOT), HiveType.parse(second)));
          comments.put(first.toLowerCase(Locale.ROOT), cell(row, 2));
        }
      } else if (!first.isEmpty()) {
        fact = first;
        // A view's text comes later, and may look like anything.
        facts.putIfAbsent(first, second);
      } else if (fact.equals("Table Parameters:") || fact.equals("Storage Desc Params:")) {
        (fact.startsWith("Table") ? parameters : serdeParameters).put(second, cell(row, 2));
      }
    }
    columns.removeAll(partitionKeys);
    if (facts.getOrDefault("SerDe Library:", "").endsWith(".OpenCSVSerde")) {
      // This serde gives text, whatever types the table declares.
      columns.replaceAll(column -> new Field(column.name(), HiveType.STRING));
    }
    UnaryOperator<String> known = key -> facts.getOrDefault(key, "").replaceFirst("^null$", "");
    return new TableRecord(
        database,
        name,
        known.apply("Table Type:"),
        parameters,
        columns,
        partitionKeys,
        new Descriptor(
            known.apply("Location:"),
            known.apply("InputFormat:"),
            known.apply("SerDe Library:"),
            serdeParameters),
        comments);
  }

  private static String cell(List<@Nullable String> row, int index) {
    return requireNonNullElse(row.get(index), "").strip();
  }
}
