package dev.propolis.cli;

import dev.propolis.InferredChecks;
import dev.propolis.Profile;
import dev.propolis.result.Plan;
import dev.propolis.result.ProfileResult;
import dev.propolis.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "profile",
    description = "Read tables, and describe each field.",
    footer = {
      "  propolis profile sales.orders --where \"day = '2026-03-01'\"",
      "  propolis profile sales --infer checks.yaml"
    })
final class ProfileCommand extends JobCommand {
  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Mixin private StateOption state = new StateOption();
  @Mixin private ColumnsOption columns = new ColumnsOption();

  @Option(names = "--correlations", description = "Also correlate the number columns.")
  private boolean correlates;

  @Option(
      names = "--infer",
      paramLabel = "FILE",
      description = "Infer checks into this YAML file. Edited checks in it are kept.")
  private @Nullable Path inferInto;

  @Option(
      names = "--level",
      paramLabel = "N",
      description = "How much to infer, from 0 to 5. Default: 2.")
  private @Nullable Integer level;

  @Option(
      names = "--incremental",
      description = "Read only what has changed, and store the result.")
  private boolean incremental;

  @Override
  void validate(Section settings) {
    Usage.require(level == null || inferInto != null, "--level goes with --infer FILE.");
    if (incremental) {
      Usage.require(
          inferInto == null && !correlates,
          "--infer and --correlations read every row, so they do not go with --incremental.");
      reading.requireWholePartitions();
    }
  }

  @Override
  Plan explain(Source source, Console console) {
    return profile(source).explain();
  }

  @Override
  ExitCode run(Source source, Console console) throws InterruptedException {
    ProfileResult result = incremental ? incrementally(source, console) : inFull(source, console);
    options.print(result, ProfileReport::print, console);
    return ExitCode.of(result, options.tables.named(source.settings()));
  }

  private Profile profile(Source source) {
    Profile profile = source.hive().profile().columns(columns.names);
    return reading.applyTo(correlates ? profile.correlations() : profile, options.tables, source);
  }

  private ProfileResult incrementally(Source source, Console console) throws InterruptedException {
    try (Store store = state.open(source.config())) {
      return ProgressBar.follow(
              reading.nightly(store, options.tables, source).withoutScan().columns(columns.names),
              console)
          .profile();
    }
  }

  private ProfileResult inFull(Source source, Console console) throws InterruptedException {
    Profile profile = profile(source);
    return inferInto == null
        ? ProgressBar.follow(profile, console)
        : infer(profile, inferInto, console);
  }

  private ProfileResult infer(Profile profile, Path file, Console console)
      throws InterruptedException {
    InferredChecks inferred =
        ProgressBar.follow(level == null ? profile.infer() : profile.infer(level), console);
    inferred.saveTo(file);
    console.note(
        "Inferred " + inferred.checks().size() + " checks, and brought " + file + " up to date.");
    return inferred.profile();
  }
}
