package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.Table;
import dev.propolis.result.Anomaly.SourceRecord;
import dev.propolis.result.Json;
import dev.propolis.result.PlainValues;
import dev.propolis.result.Route;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches failing rows whole, after the pass that found them. */
abstract class Samples {
  private static final int MAX_VALUE_LENGTH = 1024;

  final Table table;
  final Workers workers;

  /** Findings, and the rows at the positions that they show. */
  record Shown(List<Finding> findings, Map<Long, SourceRecord> records) {}

  Samples(Pass pass) {
    this.table = pass.table();
    this.workers = pass.workers();
  }

  static Samples of(Pass pass) {
    return pass.table().route() == Route.NATIVE ? new FileSamples(pass) : new QuerySamples(pass);
  }

  /** Told of each split, and of the state of all rows up to its end. */
  abstract void follow(Split split, ScanState state);

  abstract Shown fetchFields(List<Finding> findings, List<Field> fields);

  /**
   * The rows that the findings' anomalies show.
   *
   * @param checked the fields that the pass read, which are known to be readable
   */
  final Shown fetch(List<Finding> findings, List<Field> checked) {
    if (findings.stream().allMatch(finding -> finding.positions().isEmpty())) {
      return new Shown(findings, Map.of());
    }
    Stream<Field> readable =
        table.schema().fields().stream().filter(field -> field.type().isReadable());
    try {
      return fetchFields(findings, Stream.concat(readable, checked.stream()).distinct().toList());
    } catch (PropolisException e) {
      if (!Set.of(
              ErrorCode.SCHEMA_MISMATCH,
              ErrorCode.UNSUPPORTED_FILE,
              ErrorCode.ACCESS_DENIED,
              ErrorCode.HIVESERVER2_ERROR)
          .contains(e.code())) {
        throw e;
      }
      table.warn("Failing rows show only the checked columns. " + e.getMessage());
      return fetchFields(findings, checked);
    }
  }

  static SourceRecord toRecord(
      @Nullable String partition,
      @Nullable String file,
      @Nullable Long number,
      List<Field> fields,
      Batch batch,
      int row) {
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

    return new SourceRecord(partition, file, number, values, truncated);
  }
}
