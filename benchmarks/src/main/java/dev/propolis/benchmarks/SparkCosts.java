package dev.propolis.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.propolis.check.Check;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the estimate for a large table rests on: processor time and shuffled bytes on Spark. */
final class SparkCosts {
  static final String NAME = "Costs on Spark";

  private SparkCosts() {}

  static void run(Arena arena, Consumer<String> print) throws Exception {
    String table = Inputs.LINEITEM.name();
    long bytes =
        arena.files(Inputs.LINEITEM).stream().mapToLong(file -> file.toFile().length()).sum();
    Spark spark = Spark.of(arena);
    Map<String, Contest.Side> works = new LinkedHashMap<>();
    works.put("Profile", () -> Figures.of(spark.ourProfile(arena.database(), table)));
    works.put(
        "Ten row checks",
        () ->
            Figures.of(
                spark.ourScan(arena.database(), table, ScanContests.tenChecks(table, 0).keySet())));
    works.put(
        "unique on two integers",
        () ->
            Figures.of(
                spark.ourScan(
                    arena.database(),
                    table,
                    List.of(Check.unique(table, "l_orderkey", "l_linenumber")))));
    print.accept(
        "| %s: %s, %,d MB | CPU s | Tasks that shuffle | Shuffled KB |\n| --- | ---: | ---: | ---: |"
            .formatted(NAME, table, bytes >> 20));
    for (Map.Entry<String, Contest.Side> work : works.entrySet()) {
      Contest.Side side = spark.side(work.getValue());
      for (int i = 0; i < arena.settings().warmUps(); i++) {
        side.run();
      }
      spark.shuffled();
      long start = side.cpuNanos();
      side.run();
      double seconds = (double) (side.cpuNanos() - start) / 1e9;
      Map<String, @Nullable Object> shuffled = spark.shuffled();
      print.accept(
          String.format(
              Locale.ROOT,
              "| %s | %.2f | %.0f | %,.0f |",
              work.getKey(),
              seconds,
              (Double) shuffled.get("tasks"),
              (Double) requireNonNull(shuffled.get("bytes")) / 1024));
    }
  }
}
