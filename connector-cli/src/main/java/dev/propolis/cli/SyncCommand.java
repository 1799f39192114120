package dev.propolis.cli;

import dev.propolis.result.Plan;
import dev.propolis.result.SyncResult;
import picocli.CommandLine.Command;

@Command(
    name = "sync",
    description = "List the tables that can be read, and say why others cannot.",
    footer = {
      "  propolis sync sales --metastore thrift://hive.example.com:9083",
      "  propolis sync 'sales.fact_*' --json"
    })
final class SyncCommand extends JobCommand {
  @Override
  Plan explain(Source source, Console console) {
    return options.tables.sync(source).explain();
  }

  @Override
  ExitCode run(Source source, Console console) throws InterruptedException {
    SyncResult result = ProgressBar.follow(options.tables.sync(source), console);
    options.print(result, SyncReport::print, console);
    return ExitCode.of(result, options.tables.named(source.settings()));
  }
}
