package dev.propolis.cli;

import dev.propolis.ReadingJob;
import dev.propolis.internal.expr.Filter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entry of {@code tables} in the settings: what is read of the tables that match. */
record Window(TablePattern match, @Nullable String where, @Nullable Integer latestPartitions) {
  static Window of(Section entry) {
    List<String> match = entry.names("match");
    if (match.size() != 1) {
      throw entry.invalid("match", "Each entry of tables needs one match, such as sales.events_*.");
    }
    Optional<String> where = entry.text("where");
    entry.located("where", () -> where.ifPresent(Filter::checkSyntax));
    Optional<Integer> latest = entry.count("latest_partitions");
    if (where.isEmpty() && latest.isEmpty()) {
      throw entry.invalid("match", "This entry of tables needs where or latest_partitions.");
    }
    return new Window(new TablePattern(match.getFirst()), where.orElse(null), latest.orElse(null));
  }

  <J extends ReadingJob<J, ?>> J applyTo(J job) {
    J filtered = where == null ? job : job.where(match.text(), where);
    return latestPartitions == null
        ? filtered
        : filtered.latestPartitions(match.text(), latestPartitions);
  }
}
