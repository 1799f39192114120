package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Job;
import dev.propolis.result.Plan;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A subcommand that runs one job, and prints its result. */
abstract class JobCommand<R> extends Subcommand {
  @Mixin Tables tables = new Tables();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Mixin private PrivacyOptions privacy = new PrivacyOptions();

  @Option(names = "--dry-run", description = "Only say what would be read, and what is wrong.")
  private boolean dryRun;

  abstract Job<R> job(HiveConnection hive);

  /** Runs the job, with a progress bar. */
  R follow(HiveConnection hive, Console console) throws InterruptedException {
    return ProgressBar.follow(job(hive), console);
  }

  abstract void print(R result, Console console);

  abstract ExitCode exitCode(R result);

  @Override
  final ExitCode run(Console console) throws InterruptedException {
    R result;
    HiveConnection.Builder builder = connection.builder();
    privacy.applyTo(builder);
    try (HiveConnection hive = builder.open()) {

      if (dryRun) {
        return explain(job(hive).explain(), console);
      }
      result = follow(hive, console);
    }
    if (json) {
      console.json(result);
    } else {
      print(result, console);
    }
    return exitCode(result);
  }

  private ExitCode explain(Plan plan, Console console) {
    if (json) {
      console.json(plan);
    } else {
      Reports.print(plan, console);
    }
    return ExitCode.of(plan, tables);
  }
}
