package dev.propolis.internal.incremental;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.internal.support.Fingerprints;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.TableScan;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.result.TrackedAnomaly.State;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Follows a table's anomalies from one scan to the next. One is resolved only if it was looked for.
 *
 * @param scope a hash of the scan's filter; empty for none
 * @param sawWhole whether the scan read all the rows of a partition, given by name
 * @param lacksDirectory whether a partition's directory was missing; the empty name stands for any
 */
public record Lifecycle(
    TableScan scan,
    List<Anomaly> found,
    String scope,
    Predicate<String> sawWhole,
    Predicate<String> lacksDirectory,
    Instant now,
    Instant forgetBefore) {
  // Rows that slip into a roll-up stay open, and would otherwise pile up.
  private static final int MAX_CARRIED = 1_000;

  public List<TrackedAnomaly> after(List<TrackedAnomaly> before) {
    Map<String, TrackedAnomaly> open = new LinkedHashMap<>();
    before.stream()
        .filter(anomaly -> anomaly.state() != State.RESOLVED)
        .forEach(anomaly -> open.put(anomaly.key(), anomaly));
    Map<String, TrackedAnomaly> current = new LinkedHashMap<>();
    for (Anomaly anomaly : found) {
      // Yesterday's share of bad rows is not today's, if each day is scanned alone.
      String key =
          anomaly.kind() == Anomaly.Kind.SHAPE && !scope.isEmpty()
              ? Fingerprints.hexOf(anomaly.key(), scope)
              : anomaly.key();
      current.computeIfAbsent(
          key,
          unused ->
              Optional.ofNullable(
                      open.remove(open.containsKey(key) ? key : sameRow(anomaly, open.values())))
                  .map(
                      known ->
                          new TrackedAnomaly(
                              key,
                              State.ONGOING,
                              known.acknowledged(),
                              known.firstSeen(),
                              now,
                              anomaly,
                              scope))
                  .orElseGet(
                      () -> new TrackedAnomaly(key, State.NEW, false, now, now, anomaly, scope)));
    }
    Stream<TrackedAnomaly> others =
        open.values().stream()
            .map(
                anomaly ->
                    anomaly.withState(wasLookedFor(anomaly) ? State.RESOLVED : State.ONGOING))
            .filter(
                anomaly ->
                    anomaly.state() == State.RESOLVED || !anomaly.lastSeen().isBefore(forgetBefore))
            .limit(Math.max(MAX_CARRIED, 2L * found.size()));
    return Stream.concat(current.values().stream(), others).toList();
  }

  /** The key of the same row, if it was reported for only some of the same checks. */
  private static String sameRow(Anomaly anomaly, Collection<TrackedAnomaly> open) {
    return open.stream()
        .filter(
            known ->
                anomaly.kind() == Anomaly.Kind.RECORD
                    && known.anomaly().kind() == Anomaly.Kind.RECORD
                    && known.anomaly().records().equals(anomaly.records())
                    && !Collections.disjoint(known.anomaly().checkIds(), anomaly.checkIds()))
        .map(TrackedAnomaly::key)
        .findFirst()
        .orElse("");
  }

  private boolean wasLookedFor(TrackedAnomaly tracked) {
    Anomaly anomaly = tracked.anomaly();
    String partition = requireNonNullElse(anomaly.partition(), "");
    boolean isRow = anomaly.kind() == Anomaly.Kind.RECORD;
    boolean inScope =
        isRow
            ? sawWhole.test(partition) || (!scan.partial() && tracked.scope().equals(scope))
            : tracked.scope().equals(scope) || scope.isEmpty();
    return inScope
        && !lacksDirectory.test(partition)
        && anomaly.checkIds().stream()
            .allMatch(
                id ->
                    scan.checks().stream()
                        .anyMatch(
                            check ->
                                check.id().equals(id)
                                    && (check.status() == CheckResult.Status.PASSED
                                        || (check.status() == CheckResult.Status.FAILED
                                            && !mayHide(check, tracked)))));
  }

  /** Whether a check that still fails may have the anomaly among the rows that it does not list. */
  private boolean mayHide(CheckResult check, TrackedAnomaly tracked) {
    return (tracked.anomaly().kind() == Anomaly.Kind.RECORD || !tracked.scope().equals(scope))
        && found.stream()
            .anyMatch(
                anomaly ->
                    anomaly.checkIds().contains(check.id())
                        && (anomaly.kind() == Anomaly.Kind.SHAPE
                            || tracked.anomaly().kind() == Anomaly.Kind.SHAPE));
  }
}
