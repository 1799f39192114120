package dev.propolis.cli;

import dev.propolis.result.Diagnosis;
import java.util.Comparator;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Test each link of the connection, and say what to change.",
    footer = {"  propolis doctor --hadoop-conf conf --keytab alice.keytab --krb5-conf krb5.conf"})
final class DoctorCommand extends Subcommand {
  @Mixin private ConfigOptions settings = new ConfigOptions();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Override
  ExitCode run(Console console) {
    Diagnosis diagnosis = connection.builder(settings.onlyConnection()).doctor();
    if (json) {
      console.json(diagnosis);
    } else {
      TextTable table = new TextTable("STEP", "STATUS", "FINDING");
      diagnosis
          .steps()
          .forEach(step ->
              table.add(
                  step.link(),
                  step.code() == null ? step.status() : "FAILED (" + step.code() + ")",
                  step.message()));
      table.flush(console);
    }
    return diagnosis.steps().stream()
        .map(Diagnosis.Step::code)
        .filter(Objects::nonNull)
        .map(ExitCode::of)
        .max(Comparator.naturalOrder())
        .orElse(ExitCode.PASSED);
  }
}
