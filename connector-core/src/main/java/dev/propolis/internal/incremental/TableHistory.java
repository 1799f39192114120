package dev.propolis.internal.incremental;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.Snapshot;
import dev.propolis.result.TableSummary;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The summary and the snapshots of one table in a store. Every change needs the table's lock. */
public record TableHistory(Store store, TableKey key) {
  public Store.Lock lock() {
    return store
        .tryLock(key)
        .orElseThrow(() ->
            new PropolisException(
                ErrorCode.TABLE_BUSY,
                "Another run is at work on " + key + ". Try again when it has finished."));
  }

  public Optional<TableSummary> summary() {
    return store.summary(key).map(text -> Documents.read(text, TableSummary.class, key));
  }

  /** The oldest first. */
  public List<Snapshot> snapshots() {
    return store.snapshots(key).stream()
        .map(text -> Documents.read(text, Snapshot.class, key))
        .toList();
  }

  public void commit(TableSummary summary, Snapshot snapshot, Instant forgetBefore) {
    store.commit(
        key, Documents.write(summary), Documents.write(snapshot), snapshot.time(), forgetBefore);
  }

  public void retire(TableSummary stored) {
    replace(stored, true, stored.anomalies());
  }

  public void acknowledge(TableSummary stored, Predicate<TrackedAnomaly> isMeant) {
    replace(
        stored,
        stored.retired(),
        stored.anomalies().stream()
            .map(known -> isMeant.test(known) ? Lifecycle.acknowledged(known) : known)
            .toList());
  }

  private void replace(TableSummary stored, boolean retired, List<TrackedAnomaly> anomalies) {
    TableSummary changed =
        new TableSummary(
            stored.connection(),
            stored.database(),
            stored.name(),
            stored.time(),
            stored.container(),
            stored.declined(),
            retired,
            stored.problem(),
            stored.profile(),
            stored.scan(),
            stored.score(),
            anomalies,
            stored.masks());
    store.commit(key, Documents.write(changed));
  }

  /** Drops what was stored under other masks, since it may show values that are now hidden. */
  public TableSummary remasked(TableSummary stored, String masks) {
    if (stored.masks().equals(masks)) {
      return stored;
    }
    store
        .stateNames(key)
        .forEach((partition, names) -> store.changeStates(key, partition, names, Map.of()));
    TableSummary cleared =
        new TableSummary(
            key.connection(),
            key.database(),
            key.table(),
            stored.time(),
            stored.container(),
            stored.declined(),
            stored.retired(),
            stored.problem(),
            null,
            null,
            null,
            List.of(),
            masks);
    store.changeSnapshots(
        key, text -> Documents.write(withoutMeasures(Documents.read(text, Snapshot.class, key))));
    store.commit(key, Documents.write(cleared));
    return cleared;
  }

  private static Snapshot withoutMeasures(Snapshot run) {
    Map<String, Snapshot.Outcome> verdicts = new HashMap<>(run.checks());
    verdicts.replaceAll((id, found) ->
        new Snapshot.Outcome(found.status(), found.failedCount(), Map.of(), found.series()));
    return new Snapshot(run.time(), run.day(), run.rowCount(), run.score(), verdicts, run.scope());
  }
}
