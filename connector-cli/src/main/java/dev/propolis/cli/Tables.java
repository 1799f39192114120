package dev.propolis.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import picocli.CommandLine.Parameters;

/** The tables that a subcommand was asked to cover. */
final class Tables {
  @Parameters(
      paramLabel = "TABLES",
      description = "Such as sales.orders, sales or 'sales.fact_*'. Default: all.")
  private List<String> patterns = new ArrayList<>();

  /** Narrows a job to these tables, if any were given. */
  <J> J narrow(J job, BiFunction<J, String[], J> tables) {
    return patterns.isEmpty() ? job : tables.apply(job, patterns.toArray(String[]::new));
  }

  /** Whether this table was asked for by name, and not only by a pattern or its database. */
  boolean names(String database, String table) {
    return patterns.stream()
        .anyMatch(
            pattern -> pattern.strip().replace("`", "").equalsIgnoreCase(database + "." + table));
  }
}
