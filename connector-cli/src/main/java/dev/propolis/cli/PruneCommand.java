package dev.propolis.cli;

import dev.propolis.History;
import dev.propolis.internal.expr.LikePattern;
import dev.propolis.internal.support.Wording;
import dev.propolis.store.TableKey;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "prune",
    description = "Delete all that is stored of the tables that are gone.",
    footer = {"  propolis prune", "  propolis prune --forget 'old:sales.*'"})
final class PruneCommand extends HistoryCommand {
  @Option(
      names = "--forget",
      paramLabel = "CONNECTION:DB.TABLE",
      description = "Delete these tables instead, gone or not. May hold * and ?.")
  private @Nullable String forgotten;

  @Override
  void run(History history, Console console) {
    List<TableKey> pruned =
        forgotten == null ? history.prune() : forget(history, LikePattern.ofGlob(forgotten));
    pruned.forEach(table -> console.line(table.toString()));
    console.line("Pruned " + Wording.count(pruned.size(), "table") + ".");
  }

  private static List<TableKey> forget(History history, LikePattern pattern) {
    List<TableKey> tables =
        history.tables().stream().filter(table -> pattern.matches(table.toString())).toList();
    tables.forEach(history::forget);
    return tables;
  }
}
