package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.source.FileSplit;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.TableFile;
import dev.propolis.internal.source.TableFiles;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;

/** Fetches rows from their files, by position. */
final class FileSamples extends Samples {
  private static final int STRETCH_BITS = 20;

  private final Map<Long, TableFile> files = new HashMap<>();

  private LongFunction<TableFile> byNumber = number -> requireNonNull(files.get(number));

  FileSamples(Pass pass, Masking masking) {
    super(pass, masking);
  }

  @Override
  void findFilesIn(TableFiles listed) {
    byNumber = listed::file;
  }

  @Override
  void follow(Split split, LongPredicate mayShow) {
    ((FileSplit) split)
        .files().stream()
            .filter(file -> mayShow.test(file.firstPosition()))
            .forEach(file -> files.put(file.number(), file));
  }

  @Override
  List<List<Sample>> fetchFields(List<Request> requests, List<Field> fields) {
    // Rows that lie far apart are in different row groups, which can be read side by side.
    Map<Long, NavigableSet<Long>> byStretch = new TreeMap<>();
    requests.stream()
        .flatMap(request -> request.positions().stream())
        .forEach(position ->
            byStretch
                .computeIfAbsent(position >>> STRETCH_BITS, unused -> new TreeSet<>())
                .add(position));
    Map<Long, Sample> samples = new HashMap<>();
    try (Lookahead<List<Sample>> fetched =
        pass.workers()
            .compute(byStretch.values().iterator(), positions -> fromOneFile(positions, fields))) {
      fetched.forEachRemaining(
          some -> some.forEach(sample -> samples.put(sample.position(), sample)));
    }
    return requests.stream()
        .map(request ->
            request.positions().stream()
                .map(position -> requireNonNull(samples.get(position)))
                .toList())
        .toList();
  }

  private List<Sample> fromOneFile(NavigableSet<Long> positions, List<Field> fields) {
    TableFile file = byNumber.apply(TableFile.numberOf(positions.first()));
    List<Sample> samples = new ArrayList<>();
    file.fetch(
        positions,
        fields,
        (batch, row) ->
            samples.add(
                sample(
                    file.partitionName(),
                    file.location(),
                    batch.position(row) - file.firstPosition(),
                    fields,
                    batch,
                    row)));
    return samples;
  }
}
