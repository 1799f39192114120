package dev.propolis.benchmarks;

import dev.propolis.testkit.TestMetastore;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the contests, and prints a Markdown table of their times. */
public final class Benchmark {
  private Benchmark() {}

  static List<Contest> contests() {
    return Stream.of(
            ProfileContests.all(),
            ScanContests.all(),
            OrcContests.all(),
            DeequContests.all(),
            RecordContests.all(),
            SyncContests.all(),
            ScalingContests.all(),
            CommandContests.all(),
            List.of(WriteContests.CONTEST, PageFloor.CONTEST, BothRoutes.CONTEST))
        .flatMap(List::stream)
        .toList();
  }

  /** Takes an optional regular expression for the names, and the rest from system properties. */
  static void main(String[] arguments) throws Exception {
    Settings settings = Settings.fromSystemProperties();
    Predicate<String> isPicked =
        Pattern.compile(arguments.length == 0 ? "" : arguments[0]).asPredicate();
    System.out.printf(
        Locale.ROOT,
        "Java %s, %d MB heap, %s%n%n",
        Runtime.version(),
        Runtime.getRuntime().maxMemory() >> 20,
        settings);
    try (TestMetastore metastore = TestMetastore.start()) {
      try (Arena arena = new Arena(metastore, settings)) {
        System.out.println(Race.HEADER);
        for (Contest contest : contests()) {
          if (isPicked.test(contest.name() + " | " + contest.peer())) {
            System.out.println(Race.run(contest, arena));
          }
        }
        if (isPicked.test(SparkCosts.NAME)) {
          System.out.println();
          SparkCosts.run(arena, System.out::println);
        }
      }
      if (isPicked.test(SmallFiles.NAME)) {
        System.out.println();
        SmallFiles.run(metastore, settings, System.out::println);
      }
      if (isPicked.test(NightlyRun.NAME)) {
        System.out.println();
        NightlyRun.run(metastore, settings, System.out::println);
      }
    }
  }
}
