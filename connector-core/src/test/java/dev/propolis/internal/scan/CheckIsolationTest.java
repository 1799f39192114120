package dev.propolis.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.HiveConnection;
import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.result.CheckResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A check that needs too much time or memory is an error, and the others still get a verdict. */
@ExtendWith(MetastoreExtension.class)
class CheckIsolationTest {
  private static final String CATASTROPHIC = "^(.*a){25}$";
  private static final String TRAP = "a".repeat(60) + "!";

  @Test
  void aCatastrophicPatternEndsOnlyItsCheck(TestDatabase db) {
    db.table("t", "s string").row("fine").row(TRAP).create();

    try (HiveConnection hive = connect(db)) {
      List<CheckResult> results =
          scan(
              hive, db, Check.matchesPattern("t", "s", CATASTROPHIC), Check.maxLength("t", "s", 4));

      assertThat(results.get(0).problem().code()).isEqualTo(ErrorCode.RULE_FAILED);
      assertThat(results.get(0).message()).contains("steps").doesNotContain(TRAP);
      assertThat(results)
          .extracting(CheckResult::status)
          .containsExactly(CheckResult.Status.ERROR, CheckResult.Status.FAILED);
    }
  }

  @Test
  void aCatastrophicValueThatTheFilterLeavesOutDoesNoHarm(TestDatabase db) {
    db.table("t", "n int, s string")
        .rows(
            IntStream.range(0, 500)
                .mapToObj(n -> new Object[] {n, n == 0 ? TRAP : "fine"})
                .toList())
        .create();

    try (HiveConnection hive = connect(db)) {
      CheckResult result =
          scan(hive, db, Check.matchesPattern("t", "s", CATASTROPHIC).where("n > 0")).get(0);

      assertThat(result.problem()).isNull();
      assertThat(result.failedCount()).isEqualTo(499);
    }
  }

  @Test
  void keysPastTheSpillLimitEndOnlyTheirCheckAndFreeTheirRoom(
      TestDatabase db, @TempDir Path spill) {
    db.table("t", "n int")
        .rowsPerGroup(1000)
        .rows(IntStream.range(0, 200_000).mapToObj(n -> new Object[] {n}).toList())
        .create();
    try (HiveConnection hive =
        HiveConnection.builder(db.metastore().uri())
            .allowLocalFiles()
            .memory(1 << 20)
            .spillDirectory(spill)
            .spillLimit(1 << 20)
            .open()) {
      List<CheckResult> results = scan(hive, db, Check.unique("t", "n"), Check.notNull("t", "n"));
      assertThat(results.get(0).problem().code()).isEqualTo(ErrorCode.SPILL_LIMIT);
      assertThat(results)
          .extracting(CheckResult::status)
          .containsExactly(CheckResult.Status.ERROR, CheckResult.Status.PASSED);
      assertThat(scan(hive, db, Check.unique("t", "n").where("n < 120000")))
          .extracting(CheckResult::status)
          .containsExactly(CheckResult.Status.PASSED);
      assertThat(spill).isEmptyDirectory();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "((((){999}){999}){999}){999}",
        "$(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(?!)",
        "^{2000000000}"
      })
  @Timeout(60)
  void aPatternThatLoopsWithoutReadingIsAnErrorToo(String pattern, TestDatabase db) {
    db.table("t", "s string").row("a)").create();
    try (HiveConnection hive = connect(db)) {
      assertThat(
              scan(
                  hive,
                  db,
                  Check.matchesPattern("t", "s", pattern),
                  Check.satisfiesExpression("t", "s RLIKE '" + pattern + "'"),
                  Check.matchesPattern("t", "s", "(?i)^(?!b)(A|[x)])\\)\\Q\\E(?<=[)])$")))
          .extracting(CheckResult::status)
          .containsExactly(
              CheckResult.Status.ERROR, CheckResult.Status.ERROR, CheckResult.Status.PASSED);
    }
  }

  private static HiveConnection connect(TestDatabase db) {
    return HiveConnection.builder(db.metastore().uri()).allowLocalFiles().memory(1 << 20).open();
  }

  private static List<CheckResult> scan(HiveConnection hive, TestDatabase db, Check... checks) {
    return hive.datastore(db.name()).scan().checks(checks).run().tables().get(0).checks();
  }
}
