package dev.propolis.cli;

import dev.propolis.HiveConnection;
import dev.propolis.Job;
import dev.propolis.Profile;
import dev.propolis.result.ProfileResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "profile", description = "Read tables, and describe each field.")
final class ProfileCommand extends JobCommand<ProfileResult> {
  @Mixin private RowOptions rows = new RowOptions();

  @Override
  Job<ProfileResult> job(HiveConnection hive) {
    Profile profile = tables.narrow(hive.profile(), Profile::tables).columns(rows.columns);
    return rows.where == null ? profile : profile.where(rows.where);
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
