package dev.propolis.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.check.Check;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.ScanResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RulesAgainstDuckDbTest {
  private static final String T = Twins.TABLE;

  /** A check, and SQL that is true for the rows that break it. */
  record Case(Check check, String breaks) {}

  static final List<Case> CASES =
      List.of(
          new Case(Check.notNull(T, "id"), "id IS NULL"),
          new Case(
              Check.notNull(T, "str", "seen", "region"),
              "str IS NULL OR seen IS NULL OR region IS NULL"),
          new Case(Check.between(T, "tiny", -7.5, 12), "tiny < -7.5 OR tiny > 12"),
          new Case(
              Check.between(T, "dbl", -2, 3)
                  .property("inclusive_min", false)
                  .property("inclusive_max", false),
              "dbl <= -2 OR dbl >= 3"),
          new Case(Check.between(T, "wide", -1.25, 4), "wide < -1.25 OR wide > 4"),
          new Case(Check.minValue(T, "single", -1.5), "single < -1.5 OR isnan(single)"),
          new Case(Check.minValue(T, "shard", 2), "shard < 2"),
          new Case(Check.maxValue(T, "big", Long.MAX_VALUE - 1), "big = 9223372036854775807"),
          new Case(Check.maxValue(T, "price", 2.499), "price > 2.499"),
          new Case(Check.notNegative(T, "dbl"), "dbl < 0 OR isnan(dbl)"),
          new Case(Check.notNegative(T, "nothing_yet"), "false"),
          new Case(Check.minLength(T, "fixed", 1), "length(fixed) < 1"),
          new Case(Check.maxLength(T, "str", 2), "length(str) > 2"),
          new Case(
              Check.matchesPattern(T, "str", "^.?[aé😀]"), "NOT regexp_matches(str, '^.?[aé😀]')"),
          new Case(
              Check.expectedValues(T, "code", List.of("", "a", "語", "b ")),
              "code NOT IN ('', 'a', '語', 'b ')"),
          new Case(
              Check.expectedValues(T, "dbl", List.of("0", "NaN", "1.25")),
              "NOT (dbl = 0 OR isnan(dbl) OR dbl = 1.25)"),
          new Case(
              Check.expectedValues(T, "born", List.of("1970-01-02")), "born <> DATE '1970-01-02'"),
          new Case(
              Check.satisfiesExpression(T, "tiny <= small OR flag"), "tiny > small AND NOT flag"),
          unique("id"),
          unique("whole"),
          unique("dbl"),
          unique("wide", "bin"),
          unique("str", "code"),
          unique("seen", "region", "shard"));

  private static Case unique(String... key) {
    return new Case(
        Check.unique(T, key), "count(*) OVER (PARTITION BY " + String.join(", ", key) + ") > 1");
  }

  @ParameterizedTest
  @EnumSource
  void countsAndSamplesAgree(Twins twins) {
    assertAgrees(twins, "true", 100);
  }

  @ParameterizedTest
  @EnumSource
  void countsAndSamplesAgreeUnderAFilterAndCoverage(Twins twins) {
    assertAgrees(twins, "region <> 'north' AND (small > 0 OR shard = 4)", 70);
  }

  @Test
  void nothingIsAssertedWhenNoRowPassesTheFilter() {
    assertAgrees(Twins.ORC, "id < 0", 100);
  }

  @ParameterizedTest
  @EnumSource
  void rowCountPassesOnlyAroundTheTrueCount(Twins twins) {
    String filter = "flag AND shard < 8";
    long rows = twins.count("t WHERE " + filter);
    List<Check> checks =
        Stream.of(
                Check.rowCount(T, rows, rows),
                Check.rowCount(T, 0, rows - 1),
                Check.rowCount(T, rows + 1, rows + 9))
            .map(check -> check.where(filter))
            .toList();

    List<CheckResult> results =
        twins.ask(2, store -> store.scan().checks(checks).run()).tables().get(0).checks();

    assertThat(results).extracting(CheckResult::assertedCount).containsOnly(rows);
    assertThat(results)
        .extracting(CheckResult::status)
        .containsExactly(
            CheckResult.Status.PASSED, CheckResult.Status.FAILED, CheckResult.Status.FAILED);
  }

  private static void assertAgrees(Twins twins, String filter, int percent) {
    List<Check> checks =
        CASES.stream()
            .map(c -> c.check().withId(c.breaks()).where(filter).withCoverage(percent / 100.0))
            .toList();
    ScanResult scan = twins.ask(2, store -> store.scan().checks(checks).run());
    long asserted = twins.count("t WHERE " + filter);

    assertThat(scan.tables().get(0).checks()).hasSameSizeAs(CASES);
    for (CheckResult result : scan.tables().get(0).checks()) {
      List<Object> failing =
          twins.column(
              "SELECT id FROM (SELECT id, "
                  + result.id()
                  + " AS broken FROM t WHERE "
                  + filter
                  + ") WHERE broken ORDER BY id");
      boolean passes = 100 * (asserted - failing.size()) >= percent * asserted;
      int shown = passes ? 0 : percent == 100 && !result.rule().equals("unique") ? 20 : 10;

      assertThat(result.status())
          .as("%s", result)
          .isEqualTo(
              asserted == 0
                  ? CheckResult.Status.UNASSERTED
                  : passes ? CheckResult.Status.PASSED : CheckResult.Status.FAILED);
      assertThat(result.assertedCount()).as(result.id()).isEqualTo(asserted);
      assertThat(result.failedCount()).as(result.id()).isEqualTo(failing.size());
      assertThat(samples(scan, result).map(row -> row.values().get("id")).toList())
          .as(result.id())
          .isEqualTo(failing.stream().limit(shown).toList());
    }
  }

  @ParameterizedTest
  @EnumSource
  void samplesHoldTheWholeRow(Twins twins) {
    ScanResult scan =
        twins.ask(2, store -> store.scan().checks(Check.maxValue(T, "tiny", 126)).run());

    assertThat(
            samples(scan, scan.tables().get(0).checks().get(0))
                .map(row -> new ArrayList<>(row.values().values()))
                .toList())
        .hasSize(20)
        .isEqualTo(
            twins.rows(
                "SELECT * REPLACE (rpad(fixed, 5, ' ') AS fixed) FROM t WHERE tiny > 126 ORDER BY id LIMIT 20"));
  }

  private static Stream<Anomaly.SourceRecord> samples(ScanResult scan, CheckResult check) {
    return scan.anomalies().stream()
        .filter(anomaly -> anomaly.checkIds().contains(check.id()))
        .flatMap(anomaly -> anomaly.records().stream());
  }
}
