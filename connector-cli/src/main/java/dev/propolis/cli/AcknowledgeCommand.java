package dev.propolis.cli;

import dev.propolis.History;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "acknowledge",
    description = "Mark an anomaly as known, until it is resolved.",
    footer = {"  propolis acknowledge 5f2c9a17"})
final class AcknowledgeCommand extends HistoryCommand {
  @Parameters(paramLabel = "KEY", description = "As run and the report show it.")
  private String key = "";

  @Override
  void run(History history, Console console) {
    Usage.require(history.acknowledge(key), "No open anomaly has the key " + key + ".");
    console.line("Acknowledged " + key + ". Its check fails until the data is mended.");
  }
}
