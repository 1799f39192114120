package dev.propolis.cli;

import dev.propolis.History;
import dev.propolis.cli.report.HtmlReport;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Write what runs have stored as one HTML file.",
    footer = {"  propolis report --out report.html"})
final class ReportCommand extends HistoryCommand {
  @Option(names = "--out", paramLabel = "FILE", description = "Default: propolis-report.html.")
  private Path out = Path.of("propolis-report.html");

  @Override
  void run(History history, Console console) {
    write(history, out, console);
  }

  static void write(History history, Path file, Console console) {
    HtmlReport.write(history, file);
    console.line("The report is at " + file.toAbsolutePath().normalize());
  }
}
