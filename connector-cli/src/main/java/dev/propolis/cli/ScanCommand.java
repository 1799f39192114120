package dev.propolis.cli;

import dev.propolis.Run;
import dev.propolis.Scan;
import dev.propolis.result.Plan;
import dev.propolis.result.ScanResult;
import dev.propolis.store.Store;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scan",
    description = "Read tables, and assert checks.",
    footer = {
      "  propolis scan sales --checks checks.yaml",
      "  propolis scan sales --checks checks.yaml --junit junit.xml"
    })
final class ScanCommand extends JobCommand {
  @Mixin private CheckOptions checks = new CheckOptions();
  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private StateOption state = new StateOption();

  @Option(
      names = "--incremental",
      description = "Read only what has changed, and store the result.")
  private boolean incremental;

  @Override
  void validate(Section settings) {
    Usage.require(
        !checks.files(settings).isEmpty(),
        "A scan needs --checks FILE, or checks in the settings.");
    checks.validate(options.dryRun);
    if (incremental) {
      reading.requireWholePartitions();
    }
  }

  @Override
  Plan explain(Source source, Console console) {
    return incremental
        ? nightly(StateOption.none(), source, console).explain()
        : scan(source, console).explain();
  }

  @Override
  ExitCode run(Source source, Console console) throws InterruptedException {
    ScanResult result = incremental ? incrementally(source, console) : inFull(source, console);
    options.print(result, ScanReport::print, console);
    checks.writeJUnit(result);
    return ExitCode.of(result);
  }

  private Scan scan(Source source, Console console) {
    return reading.applyTo(
        checks.applyTo(source.hive().scan(), source, console), options.tables, source);
  }

  private Run nightly(Store store, Source source, Console console) {
    return checks.applyTo(
        reading.nightly(store, options.tables, source).withoutProfile(), source, console);
  }

  private ScanResult incrementally(Source source, Console console) throws InterruptedException {
    try (Store store = state.open(source.config())) {
      Run run = nightly(store, source, console);
      showMistakes(run.validate(), console);
      ScanResult result = ProgressBar.follow(run, console).scan();
      Usage.require(
          !result.tables().isEmpty(), "No check is for these tables, so there is nothing to scan.");
      return result;
    }
  }

  private ScanResult inFull(Source source, Console console) throws InterruptedException {
    Scan scan = scan(source, console);
    showMistakes(scan.validate(), console);
    return ProgressBar.follow(scan, console);
  }

  /** Nobody should wait for a long scan to learn of them. */
  private static void showMistakes(List<Plan.Mistake> mistakes, Console console) {
    mistakes.forEach(mistake -> console.note(PlanReport.describe(mistake)));
  }
}
