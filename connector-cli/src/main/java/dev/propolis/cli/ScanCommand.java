package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Job;
import dev.propolis.Scan;
import dev.propolis.result.ScanResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "scan", description = "Read tables, and assert checks.")
final class ScanCommand extends JobCommand<ScanResult> {
  @Option(
      names = "--checks",
      paramLabel = "FILE",
      required = true,
      description = "A YAML file of checks, or a directory of them. May be repeated.")
  private List<Path> checks = new ArrayList<>();

  @Option(names = "--where", paramLabel = "EXPR", description = RowOptions.WHERE)
  private @Nullable String where;

  @Override
  Job<ScanResult> job(HiveConnection hive) {
    Scan scan = tables.narrow(hive.scan(), Scan::tables);
    for (Path file : checks) {
      scan = scan.checks(file);
    }
    return where == null ? scan : scan.where(where);
  }

  @Override
  void print(ScanResult result, Console console) {
    Reports.print(result, console);
  }

  @Override
  ExitCode exitCode(ScanResult result) {
    return ExitCode.of(result);
  }
}
