package dev.propolis.cli;

import dev.propolis.Run;
import dev.propolis.Scan;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.Plan;
import dev.propolis.result.ScanResult;
import dev.propolis.store.Store;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scan",
    description = "Read tables, and assert checks.",
    footer = {
      "  propolis scan sales --checks checks.yaml",
      "  propolis scan sales --checks checks.yaml --latest-partitions 1 --junit junit.xml"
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
        : Results.ofPlans(parts(scan(source, console), source));
  }

  @Override
  ExitCode run(Source source, Console console) throws InterruptedException {
    ScanResult result = incremental ? incrementally(source, console) : inFull(source, console);
    options.print(result, Reports::print, console);
    checks.writeJUnit(result);
    return ExitCode.of(result);
  }

  private Scan scan(Source source, Console console) {
    return checks.applyTo(source.hive().scan(), source, console);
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
    showMistakes(reading.applyTo(scan, options.tables, source).validate(), console);
    List<ScanResult> results = new ArrayList<>();
    for (Scan part : parts(scan, source)) {
      results.add(ProgressBar.follow(part, console));
    }
    return Results.ofScans(results);
  }

  /** Nobody should wait for a long scan to learn of them. */
  private static void showMistakes(List<Plan.Mistake> mistakes, Console console) {
    mistakes.forEach(mistake -> console.note(Reports.describe(mistake)));
  }

  /** If no part has checks, one is kept, so that the library says what is wrong. */
  private List<Scan> parts(Scan scan, Source source) {
    List<Scan> parts = reading.parts(scan, options.tables, source);
    List<Scan> checked =
        parts.size() == 1 ? parts : parts.stream().filter(ScanCommand::hasChecks).toList();
    return checked.isEmpty() ? parts.subList(0, 1) : checked;
  }

  private static boolean hasChecks(Scan part) {
    try {
      part.validate();
      return true;
    } catch (PropolisException e) {
      if (e.code() != ErrorCode.INVALID_SETTING) {
        throw e;
      }
      return false;
    }
  }
}
