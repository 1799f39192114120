package dev.propolis.cli;

import dev.propolis.Run;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.result.Operation;
import dev.propolis.result.RunResult;
import dev.propolis.result.ScanResult;
import dev.propolis.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "The nightly job: sync, then profile and scan what has changed.",
    footer = {"  propolis run --deadline 4h", "  propolis run sales --checks checks.yaml --full"})
final class RunCommand extends Subcommand {
  private static final Duration NO_TIME = Duration.ofNanos(1);

  @Mixin private JobOptions options = new JobOptions();
  @Mixin private CheckOptions checks = new CheckOptions();
  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private StateOption state = new StateOption();

  @Option(names = "--full", description = "Read everything, whatever is stored.")
  private boolean full;

  @Option(
      names = "--deadline",
      paramLabel = "TIME",
      converter = TimeSpan.class,
      description = "Give up on what is unfinished after this long, such as 4h.")
  private @Nullable Duration deadline;

  @Option(
      names = "--table-deadline",
      paramLabel = "TIME",
      converter = TimeSpan.class,
      description = "Give up on a table after this long, such as 30m.")
  private @Nullable Duration tableDeadline;

  @Option(
      names = "--results",
      paramLabel = "DATABASE",
      description = "Also write the results to tables in this database.")
  private @Nullable String results;

  private final long startNanos = System.nanoTime();

  /** What JSON has in place of a connection's result. */
  record Failure(String connection, Problem problem) {}

  private record Outcome(ExitCode code, ScanResult scan) {}

  @Override
  ExitCode run(Console console) throws InterruptedException {
    checks.validate(options.dryRun);
    Config config = options.settings.config();
    List<Config.Connection> connections =
        options.connection.describesServer()
            ? List.of(options.settings.onlyConnection())
            : options.settings.connections();

    reading.requireWholePartitions();
    ExitCode worst = ExitCode.PASSED;
    List<ScanResult> scans = new ArrayList<>();
    try (Store store = options.dryRun ? StateOption.none() : state.open(config)) {
      for (Config.Connection connection : connections) {
        Outcome outcome = attempt(connection, store, console);
        worst = ExitCode.worst(worst, outcome.code());
        scans.add(
            connections.size() == 1
                ? outcome.scan()
                : Results.under(connection.name(), outcome.scan()));
        console.out().flush();
      }
    }
    checks.writeJUnit(Results.ofScans(scans));
    return worst;
  }

  private Outcome attempt(Config.Connection connection, Store store, Console console)
      throws InterruptedException {
    if (connection.isConfigured() && !options.json) {
      console.heading(connection.name());
    }
    try (Source source = options.open(connection)) {
      Run job = job(source, store, console);
      if (options.dryRun) {
        return new Outcome(
            options.show(job.explain(), source, console), Results.ofScans(List.of()));
      }
      Instant start = Instant.now();
      RunResult result = ProgressBar.follow(job, console);
      options.print(result, RunReport::print, console);
      warnOfIdleWindows(result, source, console);
      return new Outcome(
          ExitCode.worst(
              ExitCode.of(result, options.tables.named(source.settings())),
              writeTables(Operation.since(start), result, source, console)),
          result.scan());
    } catch (PropolisException e) {
      if (e.code() == ErrorCode.CANCELLED || Thread.currentThread().isInterrupted()) {
        throw e;
      }
      if (options.json) {
        console.json(new Failure(connection.name(), e.problem()));
      } else if (connection.isConfigured()) {
        console.line("Not finished (" + e.code() + ").");
      }
      console.note(
          (connection.isConfigured() ? "Error in " + connection.name() : "Error")
              + ": "
              + e.getMessage());
      return new Outcome(ExitCode.of(e.code()), Results.unscanned(e.problem()));
    }
  }

  /** The result has been stored and shown, so a failure here must not pass for the run's. */
  private ExitCode writeTables(
      Operation operation, RunResult result, Source source, Console console) {
    try {
      Optional.ofNullable(results)
          .or(() -> source.settings().text("results"))
          .ifPresent(database ->
              source.hive().datastore(database).resultTables().write(operation, result));
      return ExitCode.PASSED;
    } catch (PropolisException e) {
      console.note("Error: The result tables are not up to date. " + e.getMessage());
      return ExitCode.ERROR;
    }
  }

  private Run job(Source source, Store store, Console console) {
    Run run = checks.applyTo(reading.nightly(store, options.tables, source), source, console);
    run =
        Optional.ofNullable(tableDeadline)
            .or(() -> source.settings().duration("table_deadline"))
            .map(run::tableDeadline)
            .orElse(run);
    run =
        Optional.ofNullable(deadline)
            .or(() -> source.config().top().duration("deadline"))
            .map(this::leftOf)
            .map(run::deadline)
            .orElse(run);
    return full ? run.full() : run;
  }

  /** All connections share one deadline. */
  private Duration leftOf(Duration whole) {
    return Collections.max(List.of(NO_TIME, whole.minusNanos(System.nanoTime() - startNanos)));
  }

  /** A misspelled match has a table read whole, which nothing else would show. */
  private void warnOfIdleWindows(RunResult result, Source source, Console console) {
    for (Window window : reading.windows(source)) {
      if (options.tables.narrowsNothing()
          && result.costs().stream()
              .noneMatch(table -> window.match().matches(table.database(), table.name()))) {
        console.note(
            "Warning: No table of this run matches the entry "
                + window.match().text()
                + " of tables.");
      }
    }
  }
}
