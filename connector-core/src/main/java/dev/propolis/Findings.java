package dev.propolis;

import dev.propolis.internal.incremental.Basis;
import dev.propolis.internal.scan.UnreadTable;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Container;
import dev.propolis.result.DeclinedTable;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Scores;
import dev.propolis.result.Snapshot;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableSummary;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.store.TableKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run found in one table, and what the store is to keep of it.
 *
 * @param unread present if the table could not be read
 * @param bases of each check, by id
 * @param track makes tonight's anomalies of those that were stored
 */
record Findings(
    @Nullable TableProfile profile,
    ScanResult scan,
    @Nullable UnreadTable unread,
    Map<String, Basis> bases,
    UnaryOperator<List<TrackedAnomaly>> track,
    long files,
    long bytes) {

  /**
   * Whatever this run did not find out stays as it was stored.
   *
   * @param description a container, a declined table, or absent if the sync has none
   */
  TableSummary summary(
      TableKey key,
      Instant now,
      @Nullable Object description,
      @Nullable TableSummary stored,
      String masks,
      Run.Settings settings) {
    Optional<TableSummary> before = Optional.ofNullable(stored);
    TableProfile lastProfile =
        unread == null && settings.profiles
            ? profile
            : before.map(TableSummary::profile).orElse(null);
    TableScan lastScan =
        unread == null && settings.scans
            ? scan.tables().stream().findFirst().orElse(null)
            : before.map(TableSummary::scan).orElse(null);
    List<TrackedAnomaly> open = before.map(TableSummary::anomalies).orElse(List.of());
    return new TableSummary(
        key.connection(),
        key.database(),
        key.table(),
        now,
        description == null
            ? before.map(TableSummary::container).orElse(null)
            : description instanceof Container container ? container : null,
        description == null
            ? before.map(TableSummary::declined).orElse(null)
            : description instanceof DeclinedTable declined ? declined : null,
        false,
        unread == null ? null : unread.problem(),
        lastProfile,
        lastScan,
        unread == null
            ? score(lastProfile, Stream.ofNullable(lastScan).toList())
            : score(unread.profile(), scan.tables()),
        settings.scans ? track.apply(open) : open,
        masks);
  }

  private static Scores.@Nullable TableScore score(
      @Nullable TableProfile table, List<TableScan> scans) {
    if (table == null) {
      return null;
    }
    Scores scores = Scores.of(new ProfileResult(List.of(table)), new ScanResult(scans, List.of()));
    return scores.datastores().get(0).tables().get(0);
  }

  Snapshot snapshot(TableSummary summary, LocalDate day, String scope) {
    Map<String, Snapshot.Outcome> checks = new HashMap<>();
    scan.tables().stream()
        .flatMap(table -> table.checks().stream())
        .filter(check -> check.status() != CheckResult.Status.PASSED || !check.measures().isEmpty())
        .forEach(check ->
            checks.put(
                check.id(),
                new Snapshot.Outcome(
                    check.status(),
                    check.failedCount(),
                    check.measures(),
                    bases.containsKey(check.id()) ? bases.get(check.id()).series() : "")));
    return new Snapshot(
        summary.time(),
        day,
        unread == null && profile != null ? (Long) profile.rowCount() : null,
        summary.score() == null ? null : summary.score().score(),
        checks,
        scope);
  }
}
