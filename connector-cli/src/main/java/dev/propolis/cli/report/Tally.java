package dev.propolis.cli.report;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The mean score of some tables, and how many there are of each health. */
final class Tally {
  private final Map<Health, Integer> counts = new EnumMap<>(Health.class);
  private double sum;
  private int scored;

  void add(Standing table) {
    counts.merge(table.health(), 1, Integer::sum);
    if (table.score() != null) {
      sum += table.score();
      scored++;
    }
  }

  @Nullable Double score() {
    return mean(sum, scored);
  }

  PageObject toPage() {
    return new PageObject().with("score", score()).with("counts", counts);
  }

  /** As in all scores: to a tenth, but never up to a full one. */
  static @Nullable Double mean(double sum, long count) {
    if (count == 0) {
      return null;
    }
    double mean = sum / (double) count;
    return Math.min(mean < 100 ? 99.9 : 100, (double) Math.round(10 * mean) / 10);
  }
}
