package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.source.TableFile;
import dev.propolis.result.Anomaly.SourceRecord;
import dev.propolis.result.Json;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches failing rows whole, after the pass that found them. */
final class Samples {
  private static final int MAX_VALUE_LENGTH = 1024;

  private final Table table;
  private final Map<Long, TableFile> files = new HashMap<>();

  Samples(Table table) {
    this.table = table;
  }

  /** Remembers a split's files, if a row of theirs may be fetched. */
  void follow(Split split, ScanState state) {
    for (TableFile file : split.files()) {
      if (state.maySample(file.firstPosition())) {
        files.put(file.number(), file);
      }
    }
  }

  /**
   * The rows at these positions.
   *
   * @param checked the fields that the pass read, which are known to be readable
   */
  Map<Long, SourceRecord> fetch(Collection<Long> positions, List<Field> checked, Workers workers) {
    Map<Long, NavigableSet<Long>> byFile = new TreeMap<>();
    positions.forEach(
        position ->
            byFile
                .computeIfAbsent(TableFile.numberOf(position), unused -> new TreeSet<>())
                .add(position));
    try {
      return fetchAll(
          byFile.values(),
          Stream.concat(
                  table.schema().fields().stream().filter(field -> field.type().isReadable()),
                  checked.stream())
              .distinct()
              .toList(),
          workers);
    } catch (PropolisException e) {
      if (e.code() != ErrorCode.SCHEMA_MISMATCH && e.code() != ErrorCode.UNSUPPORTED_FILE) {
        throw e;
      }
      table.warn("Failing rows show only the checked columns. " + e.getMessage());
      return fetchAll(byFile.values(), checked, workers);
    }
  }

  private Map<Long, SourceRecord> fetchAll(
      Collection<NavigableSet<Long>> byFile, List<Field> fields, Workers workers) {
    Map<Long, SourceRecord> records = new HashMap<>();
    try (Lookahead<Map<Long, SourceRecord>> fetched =
        workers.compute(byFile.iterator(), positions -> fromOneFile(positions, fields))) {
      fetched.forEachRemaining(records::putAll);
    }
    return records;
  }

  private Map<Long, SourceRecord> fromOneFile(NavigableSet<Long> positions, List<Field> fields) {
    TableFile file = requireNonNull(files.get(TableFile.numberOf(positions.first())));
    Map<Long, SourceRecord> records = new HashMap<>();
    file.fetch(
        positions,
        fields,
        (batch, row) -> records.put(batch.position(row), toRecord(file, fields, batch, row)));
    return records;
  }

  private static SourceRecord toRecord(TableFile file, List<Field> fields, Batch batch, int row) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    List<String> truncated = new ArrayList<>();
    for (Field field : fields) {
      Object value = batch.column(field).get(row);
      if (value instanceof String text
          && text.codePointCount(0, text.length()) > MAX_VALUE_LENGTH) {
        value = text.substring(0, text.offsetByCodePoints(0, MAX_VALUE_LENGTH));
        truncated.add(field.name());
      } else if (value instanceof byte[] bytes && bytes.length > MAX_VALUE_LENGTH) {
        value = Arrays.copyOf(bytes, MAX_VALUE_LENGTH);
        truncated.add(field.name());
      } else if (field.type().isNested() && value != null) {
        String json = Json.write(requireNonNull(PlainValues.of(value)));
        if (json.codePointCount(0, json.length()) > MAX_VALUE_LENGTH) {
          value = json.substring(0, json.offsetByCodePoints(0, MAX_VALUE_LENGTH));
          truncated.add(field.name());
        }
      }
      values.put(field.name(), value);
    }
    return new SourceRecord(
        file.partitionName(),
        file.location(),
        batch.position(row) - file.firstPosition(),
        values,
        truncated);
  }
}
