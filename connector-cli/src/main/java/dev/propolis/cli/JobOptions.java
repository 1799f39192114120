package dev.propolis.cli;

import dev.propolis.result.Plan;
import java.util.function.BiConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that sync, profile, scan and run share. */
final class JobOptions {
  @Mixin Tables tables = new Tables();
  @Mixin ConfigOptions settings = new ConfigOptions();
  @Mixin ConnectionOptions connection = new ConnectionOptions();
  @Mixin private PrivacyOptions privacy = new PrivacyOptions();

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  @Option(names = "--dry-run", description = "Only say what would be read, and what is wrong.")
  boolean dryRun;

  Source open(Config.Connection chosen) {
    return new Source(settings.config(), chosen, connection, privacy);
  }

  <R> void print(R result, BiConsumer<R, Console> forPeople, Console console) {
    if (json) {
      console.json(result);
    } else {
      forPeople.accept(result, console);
    }
  }

  ExitCode show(Plan plan, Source source, Console console) {
    print(plan, PlanReport::print, console);
    return ExitCode.of(plan, tables.named(source.settings()));
  }
}
