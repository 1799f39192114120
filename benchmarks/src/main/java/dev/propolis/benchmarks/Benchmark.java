package dev.propolis.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import dev.propolis.HiveConnection;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestMetastore;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Generates the tables, checks that both sides agree, and prints a Markdown table of their times.
 */
public final class Benchmark {
  static final int WARM_UPS = 3;

  private Benchmark() {}

  /**
   * How to run.
   *
   * @param scale the size of the tables; 1 is TPC-H's SF1
   * @param threads for each side
   * @param rounds the timed runs of each side
   * @param only the contests whose names hold this text
   */
  record Settings(double scale, int threads, int rounds, String only) {}

  private record Time(double wall, double cpu) {}

  /** One side of a race, which gives its exact figures by name. */
  interface Work {
    Map<String, @Nullable Object> run() throws SQLException;
  }

  /** Takes an optional part of a contest's name, and reads the rest from system properties. */
  public static void main(String[] arguments) throws SQLException {
    Settings settings =
        new Settings(
            Double.parseDouble(System.getProperty("scale", "1")),
            Integer.getInteger("threads", Runtime.getRuntime().availableProcessors()),
            Integer.getInteger("rounds", 5),
            arguments.length == 0 ? "" : arguments[0]);
    System.out.printf(
        Locale.ROOT,
        "Java %s, %d MB heap, %s%n%n",
        Runtime.version(),
        Runtime.getRuntime().maxMemory() >> 20,
        settings);
    try (TestMetastore metastore = TestMetastore.start()) {
      run(metastore, settings, System.out::println);
      if (SmallFiles.NAME.contains(settings.only())) {
        System.out.println();
        SmallFiles.run(metastore, settings, System.out::println);
      }
      if (NightlyRun.NAME.contains(settings.only())) {
        System.out.println();
        NightlyRun.run(metastore, settings, System.out::println);
      }
    }
    if (BothRoutes.NAME.contains(settings.only())) {
      System.out.println();
      BothRoutes.run(settings, System.out::println);
    }
  }

  static void run(TestMetastore metastore, Settings settings, Consumer<String> out)
      throws SQLException {
    TestDatabase database = metastore.createDatabase();
    try (DuckDb duckDb = new DuckDb(settings.threads());
        HiveConnection hive =
            HiveConnection.builder(metastore.uri())
                .allowLocalFiles()
                .threads(settings.threads())
                .open()) {
      Contests contests =
          new Contests(
              hive.datastore(database.name()), new Tables(database, duckDb, settings.scale()));
      if (contests.byName().keySet().stream().anyMatch(name -> name.contains(settings.only()))) {
        out.accept("| Work | Propolis, s | CPU, s | DuckDB, s | CPU, s | Speed-up |");
        out.accept("| --- | ---: | ---: | ---: | ---: | ---: |");
      }
      for (Map.Entry<String, Supplier<Contest>> entry : contests.byName().entrySet()) {
        if (entry.getKey().contains(settings.only())) {
          Contest contest = entry.getValue().get();
          out.accept(
              race(
                  entry.getKey(),
                  contest.ours()::get,
                  () -> duckDb.row(contest.sql()),
                  settings.rounds()));
        }
      }
    }
  }

  /** The sides take turns, so that a change in the machine's speed meets both. */
  static String race(String name, Work first, Work second, int rounds) throws SQLException {
    for (int round = 0; round < WARM_UPS; round++) {
      Contest.requireAgreement(first.run(), second.run());
    }
    List<Time> ours = new ArrayList<>();
    List<Time> theirs = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      ours.add(time(first));
      theirs.add(time(second));
    }
    Time us = median(ours);
    Time them = median(theirs);
    return String.format(
        Locale.ROOT,
        "| %s | %.3f | %.2f | %.3f | %.2f | %.1fx |",
        name,
        us.wall(),
        us.cpu(),
        them.wall(),
        them.cpu(),
        them.wall() / us.wall());
  }

  private static Time time(Work work) throws SQLException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long cpu = system.getProcessCpuTime();
    long wall = System.nanoTime();
    work.run();
    return new Time((System.nanoTime() - wall) / 1e9, (system.getProcessCpuTime() - cpu) / 1e9);
  }

  private static Time median(List<Time> times) {
    return times.stream()
        .sorted(Comparator.comparingDouble(Time::wall))
        .toList()
        .get(times.size() / 2);
  }
}
