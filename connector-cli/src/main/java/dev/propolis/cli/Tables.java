package dev.propolis.cli;

import dev.propolis.ReadingJob;
import dev.propolis.Sync;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The tables that a subcommand was asked to cover. */
final class Tables {
  @Parameters(
      paramLabel = "TABLES",
      description =
          "Such as sales.orders, sales or 'sales.fact_*'. Default: all that the settings include.")
  private List<String> patterns = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "PATTERN",
      description = "Leave out these tables. May be repeated.")
  private List<String> excluded = new ArrayList<>();

  Sync sync(Source source) {
    Sync sync = source.hive().sync().exclude(excluded(source.settings()));
    String[] included = included(source.settings());
    return included.length == 0 ? sync : sync.tables(included);
  }

  <J extends ReadingJob<J, ?>> J applyTo(J job, Section settings) {
    String[] included = included(settings);
    return (included.length == 0 ? job : job.tables(included)).exclude(excluded(settings));
  }

  boolean narrowsNothing() {
    return patterns.isEmpty() && excluded.isEmpty();
  }

  /** Whether a table was asked for by name, and not only by a pattern or its database. */
  BiPredicate<String, String> named(Section settings) {
    List<TablePattern> included = Stream.of(included(settings)).map(TablePattern::new).toList();
    return (database, table) ->
        included.stream().anyMatch(pattern -> pattern.isName() && pattern.matches(database, table));
  }

  private String[] included(Section settings) {
    return (patterns.isEmpty() ? settings.allowedNames("include") : patterns)
        .toArray(String[]::new);
  }

  /** A table that the command line names wins over the settings' patterns that cover it. */
  private String[] excluded(Section settings) {
    List<TablePattern> given = patterns.stream().map(TablePattern::new).toList();
    boolean onlyNames = !given.isEmpty() && given.stream().allMatch(TablePattern::isName);
    return Stream.concat(
            excluded.stream(), onlyNames ? Stream.empty() : settings.names("exclude").stream())
        .toArray(String[]::new);
  }
}
