package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Job;
import dev.propolis.Sync;
import dev.propolis.result.SyncResult;
import picocli.CommandLine.Command;

@Command(
    name = "sync",
    description = "List the tables that can be read, and say why others cannot.")
final class SyncCommand extends JobCommand<SyncResult> {
  @Override
  Job<SyncResult> job(HiveConnection hive) {
    return tables.narrow(hive.sync(), Sync::tables);
  }

  @Override
  void print(SyncResult result, Console console) {
    Reports.print(result, console);
  }

  @Override
  ExitCode exitCode(SyncResult result) {
    return ExitCode.of(result, tables);
  }
}
