package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Job;
import dev.propolis.Profile;
import dev.propolis.result.ProfileResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "profile", description = "Read tables, and describe each field.")
final class ProfileCommand extends JobCommand<ProfileResult> {
  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Option(
      names = "--columns",
      paramLabel = "A,B",
      split = ",",
      hideParamSyntax = true,
      description = "Only these columns.")
  private String[] columns = {};

  @Override
  Job<ProfileResult> job(HiveConnection hive) {
    return reading.applyTo(tables.narrow(hive.profile(), Profile::tables)).columns(columns);
  }

  @Override
  void print(ProfileResult result, Console console) {
    Reports.print(result, console);
  }

  @Override
  ExitCode exitCode(ProfileResult result) {
    return ExitCode.of(result, tables);
  }
}
