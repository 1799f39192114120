package dev.propolis;

import dev.propolis.result.SyncResult;

/**
 * Reads schemas and partition lists from the metastore. It touches no storage, and is immutable.
 */
public final class Sync extends Job<SyncResult> {
  private final HiveConnection connection;
  private final Selection selection;

  Sync(HiveConnection connection, Selection selection) {
    this.connection = connection;
    this.selection = selection;
  }

  /** Covers only these tables, which are named as in {@link Profile#tables}. */
  public Sync tables(String... patterns) {
    return new Sync(connection, selection.withPatterns(patterns));
  }

  @Override
  SyncResult execute(Tracker tracker) {
    Selection.Resolved tables = selection.resolve(connection.routes().catalog());
    tracker.expect(tables.selected().size());
    return new SyncRun(connection.routes(), connection.workers(), tracker).run(tables);
  }
}
