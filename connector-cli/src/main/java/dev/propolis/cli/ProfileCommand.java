package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.InferredChecks;
import dev.propolis.Profile;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.ProfileResult;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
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

  @Override
  Profile job(HiveConnection hive) {
    Profile profile =
        reading.applyTo(tables.narrow(hive.profile(), Profile::tables)).columns(columns);
    return correlates ? profile.correlations() : profile;
  }

  @Override
  ProfileResult follow(HiveConnection hive, Console console) throws InterruptedException {
    if (inferInto == null) {
      if (level != null) {
        throw new PropolisException(ErrorCode.INVALID_SETTING, "--level goes with --infer FILE.");
      }
      return super.follow(hive, console);
    }
    InferredChecks inferred =
        ProgressBar.follow(level == null ? job(hive).infer() : job(hive).infer(level), console);
    inferred.saveTo(inferInto);
    console.note(
        "Inferred "
            + inferred.checks().size()
            + " checks, and brought "
            + inferInto
            + " up to date.");
    return inferred.profile();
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
