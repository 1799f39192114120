package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Scan;
import dev.propolis.result.ScanResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "scan", description = "Read tables, and assert checks.")
final class ScanCommand extends JobCommand<ScanResult> {
  @Option(
      names = "--checks",
      paramLabel = "FILE",
      required = true,
      description = "A YAML file of checks, or a directory of them. May be repeated.")
  private List<Path> checks = new ArrayList<>();

  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Option(
      names = "--roll-up-after",
      paramLabel = "N",
      description = "The rows that a check reports one by one. Default: 10.")
  private int recordAnomalies = 10;

  @Option(
      names = "--source-records",
      paramLabel = "N",
      description = "The rows that a shape anomaly shows. Default: 10.")
  private int sourceRecords = 10;

  @Option(
      names = "--reference",
      paramLabel = "NAME=DATABASE",
      description = "The database that a ref_datastore_name stands for. May be repeated.")
  private Map<String, String> references = new LinkedHashMap<>();

  @Override
  Scan job(HiveConnection hive) {
    Scan scan =
        reading
            .applyTo(tables.narrow(hive.scan(), Scan::tables))
            .rollUpAfter(recordAnomalies)
            .sourceRecords(sourceRecords);
    for (Path file : checks) {
      scan = scan.checks(file);
    }
    for (Map.Entry<String, String> reference : references.entrySet()) {
      scan = scan.reference(reference.getKey(), hive.datastore(reference.getValue()));
    }
    return scan;
  }

  /** Mistakes are shown at once, so that nobody waits for a long scan to learn of them. */
  @Override
  ScanResult follow(HiveConnection hive, Console console) throws InterruptedException {
    Scan scan = job(hive);
    scan.validate().forEach(mistake -> console.note(Reports.describe(mistake)));
    return ProgressBar.follow(scan, console);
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
