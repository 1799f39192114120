package dev.propolis.cli;

import dev.propolis.History;
import dev.propolis.result.Match;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    description = "Find stored tables and fields by name, comment, label or frequent value.",
    footer = {"  propolis search email"})
final class SearchCommand extends HistoryCommand {
  @Parameters(paramLabel = "TEXT", arity = "1..*", description = "In any letter case.")
  private List<String> words = new ArrayList<>();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  @Override
  void run(History history, Console console) {
    List<Match> matches = history.search(String.join(" ", words));
    if (json) {
      console.json(matches);
    } else if (matches.isEmpty()) {
      console.line("Nothing matches.");
    } else {
      TextTable table = new TextTable("CONNECTION", "TABLE", "FIELD", "FOUND IN", "TEXT");
      matches.forEach(match ->
          table.add(
              match.connection(),
              match.database() + "." + match.table(),
              match.field(),
              match.kind(),
              match.text()));
      table.flush(console);
    }
  }
}
