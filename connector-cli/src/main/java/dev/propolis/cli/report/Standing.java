package dev.propolis.cli.report;

import dev.propolis.result.TableSummary;
import dev.propolis.store.TableKey;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The little that is kept in memory of every table, to rank and count them. */
record Standing(TableKey key, Health health, @Nullable Double score) {
  static final Comparator<Standing> WORST_FIRST =
      Comparator.comparing(Standing::health)
          .thenComparing(Standing::score, Comparator.nullsLast(Comparator.naturalOrder()));

  static Standing of(TableKey key, TableSummary table) {
    return new Standing(
        key,
        Health.of(table),
        table.retired() || table.score() == null ? null : table.score().score());
  }

  /** A table's claim on the room in the file. */
  int weight() {
    return health.needsAttention() ? 5 : 1;
  }
}
