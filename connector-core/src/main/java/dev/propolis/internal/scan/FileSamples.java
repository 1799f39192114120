package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.source.FileSplit;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.TableFile;
import dev.propolis.result.Anomaly.SourceRecord;
import dev.propolis.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Fetches rows from their files, by position. */
final class FileSamples extends Samples {
  private final Map<Long, TableFile> files = new HashMap<>();

  FileSamples(Pass pass) {
    super(pass);
  }

  /** Remembers a split's files, if a row of theirs may be fetched. */
  @Override
  void follow(Split split, ScanState state) {
    for (TableFile file : ((FileSplit) split).files()) {
      if (state.maySample(file.firstPosition())) {
        files.put(file.number(), file);
      }
    }
  }

  @Override
  Shown fetchFields(List<Finding> findings, List<Field> fields) {
    Map<Long, NavigableSet<Long>> byFile = new TreeMap<>();
    findings.stream()
        .flatMap(Anomalies::positionsShown)
        .forEach(
            position ->
                byFile
                    .computeIfAbsent(TableFile.numberOf(position), unused -> new TreeSet<>())
                    .add(position));
    Map<Long, SourceRecord> records = new HashMap<>();
    try (Lookahead<Map<Long, SourceRecord>> fetched =
        workers.compute(byFile.values().iterator(), positions -> fromOneFile(positions, fields))) {
      fetched.forEachRemaining(records::putAll);
    }
    return new Shown(findings, records);
  }

  private Map<Long, SourceRecord> fromOneFile(NavigableSet<Long> positions, List<Field> fields) {
    TableFile file = requireNonNull(files.get(TableFile.numberOf(positions.first())));
    Map<Long, SourceRecord> records = new HashMap<>();
    file.fetch(
        positions,
        fields,
        (batch, row) -> {
          long number = batch.position(row) - file.firstPosition();
          records.put(
              batch.position(row),
              toRecord(file.partitionName(), file.location(), number, fields, batch, row));
        });
    return records;
  }
}
