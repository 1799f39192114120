package dev.propolis.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.check.Check;
import dev.propolis.result.CheckResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestHiveServer;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(MetastoreExtension.class)
class HistoryRulesTest {
  private static final LocalDate MONDAY = LocalDate.of(2026, 3, 2);

  /** Adds a partition a day, runs, and returns for each check the days on which it did not pass. */
  private static Map<String, List<Integer>> alarms(
      TestHiveServer server, int days, IntFunction<List<Object[]>> rows, Check... checks) {
    Map<String, List<Integer>> alarms = new HashMap<>();
    try (Warehouse warehouse = new Warehouse(server, builder -> builder)) {
      TestTable table =
          warehouse.db.table("t", "n double, kind string").partitionedBy("day date").create();
      for (int day = 0; day < days; day++) {
        table.partition(MONDAY.plusDays(day).toString()).rows(rows.apply(day)).create();
        for (CheckResult result :
            warehouse
                .nightly(checks)
                .withoutProfile()
                .asOf(MONDAY.plusDays(day))
                .run()
                .scan()
                .tables()
                .get(0)
                .checks()) {
          assertThat(result.problem()).isNull();
          alarms
              .computeIfAbsent(result.id(), _ -> new ArrayList<>())
              .addAll(result.status() == CheckResult.Status.PASSED ? List.of() : List.of(day));
        }
      }
    }
    return alarms;
  }

  private static Check daily(String rule, String id, String... fields) {
    return Check.of(rule, "t", fields).where("day = '{{today}}'").withId(id);
  }

  @Test
  void changesAreHeldAgainstLimits(TestHiveServer server) {
    int[] sizes = {10, 10, 11, 20, 20};
    assertThat(
            alarms(
                server,
                sizes.length,
                day -> Collections.nCopies(sizes[day], new Object[] {sizes[day], "a"}),
                daily("volumetric", "percent")
                    .property("comparison", "Percentage Change")
                    .property("min", -10)
                    .property("max", 10),
                daily("volumetric", "window")
                    .property("comparison", "ABSOLUTE_CHANGE")
                    .property("max", 4)
                    .property("window_size", 2),
                Check.of("volumetric", "t").property("max", 31).withId("total"),
                daily("metric", "step", "n")
                    .property("comparison", "absoluteChange")
                    .property("max", 1)
                    .property("last_value", 0)))
        .isEqualTo(
            Map.of(
                "percent",
                List.of(3),
                "window",
                List.of(3, 4),
                "total",
                List.of(3, 4),
                "step",
                List.of(0, 3)));
  }

  /** A quarter of the values are of the kind, until on the last day half are. */
  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0})
  void aSteadyShareOfOneValueIsNoDrift(double common, TestHiveServer server) {
    IntFunction<List<Object[]>> rows =
        day ->
            Stream.of(common, day == 2 ? common : 1.0, 2.0, 3.0)
                .map(value -> new Object[] {value, "a"})
                .toList();

    assertThat(alarms(server, 3, rows, daily("distributionDrift", "drift", "n")))
        .isEqualTo(Map.of("drift", List.of(2)));
  }

  /** On day 30, a Wednesday, come as few rows as at a weekend. On day 33 the values shift. */
  @Test
  void weekendsAndGrowthAreExpectedButFaultsAreNot(TestHiveServer server) {
    Random random = new Random(7);
    IntFunction<List<Object[]>> rows =
        day ->
            Stream.generate(() ->
                    new Object[] {
                      random.nextGaussian(day == 33 ? 130 : 100, 20),
                      day == 33 && random.nextBoolean()
                          ? null
                          : "k" + random.nextInt(day == 33 ? 2 : 4)
                    })
                .limit((day % 7 >= 5 || day == 30 ? 800 : 2_000) + 10 * day + random.nextInt(60))
                .toList();
    assertThat(
            alarms(
                server,
                42,
                rows,
                daily("metricAnomaly", "rows"),
                daily("metricAnomaly", "mean", "n").property("seasonality", "none"),
                daily("metricAnomaly", "nulls", "kind").property("metric", "null ratio"),
                daily("distributionDrift", "numbers", "n"),
                daily("distributionDrift", "kinds", "kind")))
        .isEqualTo(
            Map.of(
                "rows",
                List.of(30),
                "mean",
                List.of(33),
                "nulls",
                List.of(33),
                "numbers",
                List.of(33),
                "kinds",
                List.of(33)));
  }

  @Test
  void freshnessGoesByTheLastFile(TestHiveServer server) throws IOException {
    try (Warehouse warehouse = new Warehouse(server, builder -> builder)) {
      Files.setLastModifiedTime(
          warehouse.db.table("t", "n int").row(1).create().files().get(0),
          FileTime.from(Instant.now().minus(Duration.ofHours(2))));
      assertThat(
              warehouse
                  .datastore()
                  .scan()
                  .checks(
                      Check.of("freshness", "t").property("value", 3_600_000),
                      Check.of("freshness", "t").property("value", 10_800_000),
                      Check.of("metricAnomaly", "t"))
                  .run()
                  .tables()
                  .get(0)
                  .checks())
          .extracting(CheckResult::status)
          .containsExactly(
              CheckResult.Status.FAILED, CheckResult.Status.PASSED, CheckResult.Status.ERROR);
    }
  }
}
