package dev.propolis.benchmarks;

import dev.propolis.check.Check;
import dev.propolis.type.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Profiles and a scan, beside Deequ's on a Spark that is already running. */
final class DeequContests {
  private static final List<String> OF_NUMBERS = List.of("min", "max", "sum", "mean", "deviation");

  private DeequContests() {}

  static List<Contest> all() {
    return List.of(
        profile(Inputs.LINEITEM),
        profile(Inputs.LINEITEM_ORC),
        profileOnSpark(Inputs.LINEITEM),
        profileOnSpark(Inputs.LINEITEM_ORC),
        scanOnSpark(Inputs.LINEITEM),
        scanOnSpark(Inputs.LINEITEM_ORC));
  }

  private static Contest profile(Input input) {
    return new Contest(
        "Profile " + input.name(),
        "Deequ",
        30,
        1,
        arena ->
            new Contest.Sides(
                () -> shared(input, Figures.ofProfile(arena.datastore(), input.name())),
                deequ(arena, input)));
  }

  private static Contest profileOnSpark(Input input) {
    return new Contest(
        "On Spark, profile " + input.name(),
        "Deequ",
        10,
        1,
        arena -> {
          Spark spark = Spark.of(arena);
          return new Contest.Sides(
              spark.side(() ->
                  shared(input, Figures.of(spark.ourProfile(arena.database(), input.name())))),
              deequ(arena, input));
        });
  }

  private static Contest scanOnSpark(Input input) {
    Map<Check, String> checks = ScanContests.tenChecks(input.name(), 0);
    Map<String, String> failures = new LinkedHashMap<>();
    checks.forEach((check, failure) ->
        failures.put(check.id(), failure.replace("regexp_matches", "regexp_like")));
    return new Contest(
        "On Spark, scan " + input.name() + ", ten row checks",
        "Deequ",
        2,
        arena -> {
          Path directory = arena.table(input).directory();
          Spark spark = Spark.of(arena);
          return new Contest.Sides(
              spark.side(() -> {
                Map<String, @Nullable Object> counts =
                    Figures.of(spark.ourScan(arena.database(), input.name(), checks.keySet()));
                counts.replaceAll((_, count) -> Double.valueOf(String.valueOf(count)));
                return counts;
              }),
              spark.side(() -> spark.verify(input.format(), directory, failures)));
        });
  }

  /** The exact figures that Deequ has too, as doubles like its own. */
  private static Map<String, @Nullable Object> shared(
      Input input, Map<String, @Nullable Object> all) {
    List<String> names = new ArrayList<>(List.of("rows"));
    for (Field field : input.fields()) {
      names.add(field.name() + "_nulls");
      if (field.type().isNumber()) {
        OF_NUMBERS.forEach(figure -> names.add(field.name() + "_" + figure));
      }
    }

    Map<String, @Nullable Object> shared = new HashMap<>();
    names.forEach(name -> shared.put(name, Double.valueOf(String.valueOf(all.get(name)))));
    return shared;
  }

  private static Contest.Side deequ(Arena arena, Input input) {
    Path directory = arena.table(input).directory();
    Spark spark = Spark.of(arena);
    return spark.side(() -> spark.profile(input.format(), directory));
  }
}
