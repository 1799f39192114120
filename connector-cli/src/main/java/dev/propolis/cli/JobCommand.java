package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Job;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A subcommand that runs one job, and prints its result. */
abstract class JobCommand<R> extends Subcommand {
  @Mixin Tables tables = new Tables();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  abstract Job<R> job(HiveConnection hive);

  abstract void print(R result, Console console);

  abstract ExitCode exitCode(R result);

  @Override
  final ExitCode run(Console console) throws InterruptedException {
    R result;
    try (HiveConnection hive = connection.open()) {
      result = ProgressBar.follow(job(hive), console);
    }
    if (json) {
      console.json(result);
    } else {
      print(result, console);
    }
    return exitCode(result);
  }
}
