package dev.propolis.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.incremental.Increments;
import dev.propolis.internal.support.Problems;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Evaluates a table's checks from stored states, and reads only what those do not cover. */
record IncrementalScan(ScannedTable table, Increments increments) {
  /** A verdict on the whole table, as it is stored. */
  record Remembered(CheckResult result, List<Long> positions, List<Anomaly.SourceRecord> records) {}

  /** Returns the number of rows that the checks cover. */
  long evaluate(List<BoundCheck> checks, Map<String, Finding> findings) {
    table.samples().findFilesIn(increments.files());
    boolean keysTellPartitions = increments.files().haveDistinctValues();
    LongSupplier rowCount =
        increments.countRows(increments.partitionsOf(TableScanner.neededBy(checks)));
    List<CheckMetric> metrics = new ArrayList<>();
    Map<BoundCheck, String> together = new LinkedHashMap<>();
    for (BoundCheck check : checks) {
      try {
        String signature = check.signature();
        if (goesByPartition(check, keysTellPartitions)) {
          metrics.add(new CheckMetric(check, signature, increments.partitionsOf(check.filter)));
        } else {
          String whole =
              signature
                  + List.of(
                      check.id, check.coverage, check.severity, table.pass().table().isPartial());
          increments
              .recall(whole)
              .ifPresentOrElse(
                  stored ->
                      findings.put(check.id, recalled(check, Json.read(stored, Remembered.class))),
                  () -> together.put(check, whole));
        }
      } catch (PropolisException e) {
        findings.put(check.id, Finding.ofError(check, Problems.ofRule(e)));
      }
    }
    metrics.forEach(increments::add);
    increments.complete();
    metrics.stream()
        .map(CheckMetric::finding)
        .forEach(finding -> findings.put(finding.result().id(), finding));
    if (!together.isEmpty()) {
      readTogether(together, findings);
    }
    return rowCount.getAsLong();
  }

  private boolean goesByPartition(BoundCheck check, boolean keysTellPartitions) {
    return switch (check.claim.kind()) {
      case KEYS ->
          keysTellPartitions
              && Stream.concat(check.claim.fields().stream(), check.groupBy.stream())
                  .toList()
                  .containsAll(table.pass().table().partitionKeys());
      case WHOLE -> check.view.readings().isEmpty() && !check.view.needsEveryKey();
      default -> check.claim.kind() != Claim.Kind.DIFFERENCE;
    };
  }

  private static Finding recalled(BoundCheck check, Remembered stored) {
    return new Finding(
        stored.result(),
        stored.result().status() == CheckResult.Status.FAILED ? check : null,
        new Samples.Request(stored.positions(), check.filter, batch -> batch),
        stored.records());
  }

  private void readTogether(Map<BoundCheck, String> signatures, Map<String, Finding> findings) {
    List<BoundCheck> checks = List.copyOf(signatures.keySet());
    Evaluators evaluators = Evaluators.start(checks);
    evaluators.judge(
        increments.readTogether(
            increments.partitionsOf(TableScanner.neededBy(checks)),
            TableScanner.fieldsOf(checks),
            evaluators.states()),
        findings);
    signatures.forEach((check, signature) -> {
      Finding finding = requireNonNull(findings.get(check.id));
      if (finding.result().problem() == null
          && check.view.lasts(finding.result().failedCount() > 0)) {
        increments.remember(
            signature,
            Json.write(
                new Remembered(finding.result(), finding.wanted().positions(), finding.records())));
      }
    });
  }
}
