package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.internal.catalog.PartitionNames;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.Batches;
import dev.propolis.internal.source.Split;
import dev.propolis.result.Anomaly.SourceRecord;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows come in no fixed order, and asking for them by value would put the values in the
 * server's log. So a second query is judged again, and is stopped once it has shown enough.
 */
final class QuerySamples extends Samples {
  private final Filter where;

  QuerySamples(Pass pass) {
    super(pass);
    this.where = pass.where();
  }

  @Override
  void follow(Split split, ScanState state) {}

  private record Search(Finding finding, long wanted, List<Long> found) {
    boolean isDone() {
      return found.size() >= wanted;
    }
  }

  @Override
  Shown fetchFields(List<Finding> findings, List<Field> fields) {
    List<Search> searches =
        findings.stream()
            .map(
                finding ->
                    new Search(
                        finding, Anomalies.positionsShown(finding).count(), new ArrayList<>()))
            .toList();
    Filter needed =
        Filter.anyOf(
            searches.stream()
                .filter(search -> !search.isDone())
                .map(search -> requireNonNull(search.finding().failed()).filter)
                .toList());
    Map<Long, SourceRecord> records = new HashMap<>();
    try (Batches batches = new Batches(table.splits(where, needed, fields))) {
      while (!searches.stream().allMatch(Search::isDone)) {
        Batch batch = batches.next();
        if (batch == null) {
          table.warn("Some failing rows were gone when they were fetched to be shown.");
          break;
        }
        searches.stream()
            .filter(search -> !search.isDone())
            .forEach(search -> look(search, batch, fields, records));
      }
    }
    return new Shown(
        searches.stream().map(search -> search.finding().at(search.found())).toList(), records);
  }

  private void look(
      Search search, Batch batch, List<Field> fields, Map<Long, SourceRecord> records) {
    Batch failing =
        batch
            .where(requireNonNull(search.finding().failed()).keep)
            .where(requireNonNull(search.finding().sampled()));
    for (int row = 0; row < failing.size() && !search.isDone(); row++) {
      search.found().add(failing.position(row));
      records.put(
          failing.position(row),
          toRecord(partitionOf(failing, row, fields), null, null, fields, failing, row));
    }
  }

  private @Nullable String partitionOf(Batch batch, int row, List<Field> fields) {
    List<Field> keys = table.partitionKeys();
    return keys.isEmpty() || !fields.containsAll(keys)
        ? null
        : PartitionNames.of(
            keys,
            keys.stream()
                .map(
                    key ->
                        Objects.toString(
                            PlainValues.of(batch.column(key).get(row)), PartitionNames.NULL_VALUE))
                .toList());
  }
}
