package dev.propolis.internal.incremental;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.propolis.internal.support.Fingerprints;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.TableScan;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.result.TrackedAnomaly.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Follows a table's anomalies from one scan to the next. One is resolved only if it was looked for.
 *
 * @param window a hash of the scan's filter; empty for none
 * @param bases of each check, by id
 * @param sawWhole whether the scan read all the rows of a partition, given by name
 * @param lacksDirectory whether a partition's directory was missing; the empty name stands for any
 */
public record Lifecycle(
    TableScan scan,
    List<Anomaly> found,
    String window,
    Map<String, Basis> bases,
    Predicate<String> sawWhole,
    Predicate<String> lacksDirectory,
    Instant now,
    Instant forgetBefore) {
  // Rows that slip into a roll-up stay open, and would otherwise pile up.
  private static final int MAX_ROLLED_UP = 10_000;

  /** The filters under which something was found: the scan's, and those of its checks. */
  private record Scope(String window, String filters) {
    static Scope parse(String text) {
      int dash = text.indexOf('-');
      return dash < 0
          ? new Scope(text, "")
          : new Scope(text.substring(0, dash), text.substring(dash + 1));
    }

    boolean includes(Scope other) {
      return (window.isEmpty() || window.equals(other.window)) && includesFiltersOf(other);
    }

    boolean includesFiltersOf(Scope other) {
      return filters.isEmpty() || filters.equals(other.filters);
    }

    @Override
    public String toString() {
      return filters.isEmpty() ? window : window + "-" + filters;
    }
  }

  /** Tonight's, for an anomaly's checks. */
  private Scope scopeOf(Anomaly anomaly) {
    String filters =
        anomaly.checkIds().stream()
            .flatMap(id -> Stream.ofNullable(bases.get(id)))
            .map(Basis::filter)
            .collect(joining());
    return new Scope(window, filters.isEmpty() ? "" : Fingerprints.hexOf(filters));
  }

  /** Yesterday's share of bad rows is not today's, if each day is scanned alone. */
  private String keyOf(Anomaly anomaly) {
    String scope = scopeOf(anomaly).toString();
    return anomaly.kind() == Anomaly.Kind.SHAPE && !scope.isEmpty()
        ? Fingerprints.hexOf(anomaly.key(), scope)
        : anomaly.key();
  }

  public List<TrackedAnomaly> after(List<TrackedAnomaly> before) {
    Map<String, TrackedAnomaly> open = new LinkedHashMap<>();
    before.stream()
        .filter(anomaly -> anomaly.state() != State.RESOLVED)
        .forEach(anomaly -> open.put(anomaly.key(), anomaly));
    Map<String, Anomaly> byKey = new LinkedHashMap<>();
    found.forEach(anomaly -> byKey.putIfAbsent(keyOf(anomaly), anomaly));
    List<TrackedAnomaly> unmatched =
        new ArrayList<>(
            open.values().stream().filter(known -> !byKey.containsKey(known.key())).toList());
    List<TrackedAnomaly> tracked = new ArrayList<>();
    byKey.forEach((key, anomaly) -> {
      List<TrackedAnomaly> earlier =
          open.containsKey(key)
              ? List.of(open.get(key))
              : unmatched.stream().filter(known -> isSame(known, anomaly)).toList();
      unmatched.removeIf(earlier::contains);
      Instant firstSeen =
          earlier.stream()
              .map(TrackedAnomaly::firstSeen)
              .min(Comparator.naturalOrder())
              .orElse(now);
      tracked.add(
          new TrackedAnomaly(
              key,
              earlier.isEmpty() ? State.NEW : State.ONGOING,
              !earlier.isEmpty() && earlier.stream().allMatch(TrackedAnomaly::acknowledged),
              firstSeen,
              now,
              anomaly,
              scopeOf(anomaly).toString()));
    });
    int rolledUp = 0;
    for (TrackedAnomaly anomaly : unmatched) {
      boolean isHidden = mayBeUnlisted(anomaly);
      if (wasLookedFor(anomaly) && !isHidden) {
        tracked.add(changed(anomaly, State.RESOLVED, anomaly.acknowledged()));
      } else if (!anomaly.lastSeen().isBefore(forgetBefore)
          && !(isHidden && ++rolledUp > MAX_ROLLED_UP)) {
        tracked.add(changed(anomaly, State.ONGOING, anomaly.acknowledged()));
      }
    }
    return tracked;
  }

  /** The anomalies after a run that could not read their table. */
  public static List<TrackedAnomaly> stillOpen(List<TrackedAnomaly> before) {
    return before.stream()
        .filter(anomaly -> anomaly.state() != State.RESOLVED)
        .map(anomaly -> changed(anomaly, State.ONGOING, anomaly.acknowledged()))
        .toList();
  }

  static TrackedAnomaly acknowledged(TrackedAnomaly known) {
    return changed(known, known.state(), true);
  }

  private static TrackedAnomaly changed(TrackedAnomaly known, State state, boolean acknowledged) {
    return new TrackedAnomaly(
        known.key(),
        state,
        acknowledged,
        known.firstSeen(),
        known.lastSeen(),
        known.anomaly(),
        known.scope());
  }

  /**
   * Whether it is the known fault, though its key has changed with the filter, the columns or the
   * checks.
   */
  private boolean isSame(TrackedAnomaly known, Anomaly anomaly) {
    Anomaly earlier = known.anomaly();
    return earlier.kind() == anomaly.kind()
        && !Collections.disjoint(earlier.checkIds(), anomaly.checkIds())
        && ((anomaly.kind() == Anomaly.Kind.SHAPE
                && scopeOf(anomaly).includes(Scope.parse(known.scope())))
            || earlier.records().stream()
                .anyMatch(row -> anomaly.records().stream().anyMatch(other -> isSame(row, other))));
  }

  private static boolean isSame(Anomaly.SourceRecord row, Anomaly.SourceRecord other) {
    return Objects.equals(row.row(), other.row())
        && Objects.equals(row.file(), other.file())
        && row.values().keySet().stream()
            .filter(other.values()::containsKey)
            .allMatch(
                column -> Objects.equals(row.values().get(column), other.values().get(column)));
  }

  private boolean wasLookedFor(TrackedAnomaly tracked) {
    Anomaly anomaly = tracked.anomaly();
    Scope then = Scope.parse(tracked.scope());
    Scope tonight = scopeOf(anomaly);
    String partition = requireNonNullElse(anomaly.partition(), "");
    boolean inScope =
        anomaly.kind() == Anomaly.Kind.SHAPE
            ? tonight.includes(then)
            : tonight.includesFiltersOf(then)
                && (sawWhole.test(partition) || (!scan.partial() && window.equals(then.window())));
    return inScope
        && !lacksDirectory.test(partition)
        && anomaly.checkIds().stream()
            .allMatch(id ->
                scan.checks().stream()
                    .anyMatch(check ->
                        check.id().equals(id)
                            && (check.status() == CheckResult.Status.PASSED
                                || check.status() == CheckResult.Status.FAILED)));
  }

  /** Whether one of its checks still fails on rows that are not listed one by one. */
  private boolean mayBeUnlisted(TrackedAnomaly tracked) {
    return found.stream()
        .anyMatch(anomaly ->
            anomaly.kind() == Anomaly.Kind.SHAPE
                && !Collections.disjoint(anomaly.checkIds(), tracked.anomaly().checkIds()));
  }
}
