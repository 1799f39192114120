package dev.propolis.cli;

import dev.propolis.result.Scores;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Scores for people to read. */
final class ScoreReport {
  private ScoreReport() {}

  static void print(Scores scores, Console console) {
    TextTable table = new TextTable("NAME", ">SCORE", "LOST");
    for (Scores.DatastoreScore database : scores.datastores()) {
      table.add(database.name(), database.score(), "");
      for (Scores.TableScore scored : database.tables()) {
        add("  " + scored.name(), scored.score(), scored.deductions(), table);
        scored.fields().stream()
            .filter(field -> !field.deductions().isEmpty())
            .forEach(field -> add("    " + field.name(), field.score(), field.deductions(), table));
      }
    }
    table.flush(console);
  }

  private static void add(
      String name, @Nullable Double score, List<Scores.Deduction> deductions, TextTable table) {
    for (int i = 0; i < Math.max(1, deductions.size()); i++) {
      table.add(
          i == 0 ? name : "",
          i == 0 ? score : null,
          deductions.isEmpty()
              ? ""
              : deductions.get(i).points() + ": " + deductions.get(i).reason());
    }
  }
}
