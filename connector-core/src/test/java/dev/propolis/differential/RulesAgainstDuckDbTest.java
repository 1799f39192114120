package dev.propolis.differential;

import static dev.propolis.differential.Expected.check;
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
          new Case(
              check("anyNotNull", "str, tiny, nothing_yet", ""), "str IS NULL AND tiny IS NULL"),
          new Case(check("isNull", "nothing_yet, region", ""), "region IS NOT NULL"),
          new Case(check("notEmpty", "str", ""), "str = ''"),
          new Case(check("notEmpty", "fixed", ""), "fixed = ''"),
          new Case(check("notEmpty", "bin", ""), "octet_length(bin) = 0"),
          new Case(check("greaterThan", "tiny", "value: 3"), "tiny <= 3"),
          new Case(
              check("greaterThan", "dbl", "value: 0, inclusive: true"), "isnan(dbl) OR dbl < 0"),
          new Case(
              check("greaterThan", "price", "value: 1, numeric_comparator: {epsilon: 0.5}"),
              "price < 0.5"),
          new Case(check("lessThan", "single", "value: 0"), "single >= 0"),
          new Case(check("lessThan", "wide", "value: 2.5, inclusive: true"), "wide > 2.5"),
          new Case(
              check(
                  "lessThan",
                  "small",
                  "value: -30, numeric_comparator: {epsilon: 10, as_absolute: false}"),
              "small > -27"),
          new Case(check("equalTo", "tiny, shard", "value: 4"), "tiny <> 4 OR shard <> 4"),
          new Case(
              check("equalTo", "big", "value: 9223372036854775806"), "big <> 9223372036854775806"),
          new Case(
              check("equalTo", "dbl", "value: 1, numeric_comparator: {epsilon: 2}"),
              "dbl NOT BETWEEN -1 AND 3"),
          new Case(check("positive", "single", ""), "single <= 0 OR isnan(single)"),
          new Case(check("positive", "wide", ""), "wide <= 0"),
          new Case(check("equalToField", "tiny", "field_name: big"), "tiny IS DISTINCT FROM big"),
          new Case(
              check("equalToField", "price", "field_name: wide"), "price IS DISTINCT FROM wide"),
          new Case(
              check("equalToField", "single", "field_name: dbl"),
              "single IS DISTINCT FROM dbl OR isnan(single)"),
          new Case(check("equalToField", "str", "field_name: code"), "str IS DISTINCT FROM code"),
          new Case(
              check(
                  "equalToField",
                  "code",
                  "field_name: fixed, string_comparator: {ignore_whitespace: true}"),
              "regexp_replace(trim(code), ' +', ' ', 'g') IS DISTINCT FROM regexp_replace(trim(fixed), ' +', ' ', 'g')"),
          new Case(
              check("equalToField", "big", "field_name: tiny, numeric_comparator: {epsilon: 5}"),
              "(big IS NULL) <> (tiny IS NULL) OR abs(big::HUGEINT - tiny) > 5"),
          new Case(
              check(
                  "equalToField",
                  "tiny",
                  "field_name: small, numeric_comparator: {epsilon: 50, as_absolute: false}"),
              "(tiny IS NULL) <> (small IS NULL) OR 2 * abs(tiny::INT - small) > abs(small::INT)"),
          new Case(check("greaterThanField", "tiny", "field_name: price"), "tiny <= price"),
          new Case(
              check("greaterThanField", "dbl", "field_name: single, inclusive: true"),
              "dbl < single OR (isnan(dbl) AND single IS NOT NULL)"),
          new Case(check("greaterThanField", "seen", "field_name: born"), "seen <= born"),
          new Case(
              check(
                  "greaterThanField",
                  "tiny",
                  "field_name: shard, numeric_comparator: {epsilon: 2}"),
              "tiny < shard - 2"),
          new Case(check("lessThanField", "single", "field_name: tiny"), "single >= tiny"),
          new Case(
              check("lessThanField", "wide", "field_name: big, inclusive: true"), "wide > big"),
          new Case(
              check(
                  "lessThanField",
                  "seen",
                  "field_name: born, duration_comparator: {millis: 1772323200000}"),
              "seen > born + INTERVAL 20513 DAY"),
          new Case(
              check("predictedBy", "small", "expression: shard * 3 + 1, tolerance: 10"),
              "abs(small - (shard * 3 + 1)) > 10"),
          new Case(
              check("predictedBy", "dbl", "expression: price * 2, tolerance: 1.5"),
              "abs(dbl - price * 2) > 1.5"),
          new Case(
              check("afterDateTime", "seen", "datetime: '2026-03-01T00:00:00Z'"),
              "seen <= TIMESTAMP '2026-03-01 00:00:00'"),
          new Case(
              check("afterDateTime", "born", "datetime: 1970-01-03"), "born <= DATE '1970-01-03'"),
          new Case(
              check("beforeDateTime", "seen", "datetime: '2026-03-01T05:00:00+02:00'"),
              "seen >= TIMESTAMP '2026-03-01 03:00:00'"),
          new Case(
              check("beforeDateTime", "born", "datetime: '1970-01-03 00:00:01'"),
              "born > DATE '1970-01-03'"),
          new Case(
              check(
                  "betweenTimes",
                  "seen",
                  "min_time: '2026-02-28 20:00:00', max_time: '2026-03-01T04:00:00.000001Z'"),
              "seen NOT BETWEEN TIMESTAMP '2026-02-28 20:00:00' AND TIMESTAMP '2026-03-01 04:00:00.000001'"),
          new Case(check("notFuture", "born", ""), "year(born) = 9999"),
          new Case(check("notInValues", "fixed", "list: [a, '', '7']"), "fixed IN ('a', '', '7')"),
          new Case(check("notInValues", "price", "list: [0.25, -1]"), "price IN (0.25, -1)"),
          new Case(
              check("notMatchesPattern", "str", "pattern: 'b7?$'"), "regexp_matches(str, 'b7?$')"),
          new Case(
              check("isType", "code", "field_type: Integral"),
              "NOT regexp_full_match(code, ' *7+ *')"),
          new Case(
              check("minValue", "tiny", "value: -5, on_null: fail"), "tiny < -5 OR tiny IS NULL"),
          new Case(
              check("equalToField", "tiny", "field_name: small, on_null: pass"), "tiny <> small"),
          new Case(
              check("satisfiesExpression", "", "expression: tiny > 0 OR flag, on_null: fail"),
              "(tiny > 0 OR flag) IS NOT TRUE"),
          new Case(
              check("notNull", "str, tiny", "missing_values: ['', a, 127]"),
              "coalesce(str, '') IN ('', 'a') OR coalesce(tiny, 127) = 127"),
          new Case(
              check("notNegative", "dbl", "missing_values: [NaN, -1]"), "dbl < 0 AND dbl <> -1"),
          new Case(
              check("minLength", "code", "value: 2, missing_values: [''], on_null: pass"),
              "length(code) = 1"),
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
