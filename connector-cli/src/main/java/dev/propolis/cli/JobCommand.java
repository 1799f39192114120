package dev.propolis.cli;

import dev.propolis.result.Plan;
import picocli.CommandLine.Mixin;

/** A subcommand that works on the tables of one connection. */
abstract class JobCommand extends Subcommand {
  @Mixin JobOptions options = new JobOptions();

  /** Refuses options that do not go together, before any server is asked. */
  void validate(Section settings) {}

  abstract Plan explain(Source source, Console console);

  abstract ExitCode run(Source source, Console console) throws InterruptedException;

  @Override
  final ExitCode run(Console console) throws InterruptedException {
    Config.Connection connection = options.settings.onlyConnection();
    validate(connection.settings());
    try (Source source = options.open(connection)) {
      return options.dryRun
          ? options.show(explain(source, console), source, console)
          : run(source, console);
    }
  }
}
