package dev.propolis.cli;

import dev.propolis.History;
import dev.propolis.internal.support.Wording;
import dev.propolis.store.TableKey;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "prune", description = "Delete all that is stored of the tables that are gone.")
final class PruneCommand extends HistoryCommand {
  @Override
  void run(History history, Console console) {
    List<TableKey> pruned = history.prune();
    pruned.forEach(table -> console.line(table.toString()));
    console.line("Pruned " + Wording.count(pruned.size(), "table") + ".");
  }
}
