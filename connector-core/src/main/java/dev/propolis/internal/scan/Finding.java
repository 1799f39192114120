package dev.propolis.internal.scan;

import dev.propolis.batch.Condition;
import dev.propolis.error.Problem;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.CheckResult;
import dev.propolis.result.CheckResult.Status;
import dev.propolis.spi.Assertion;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a check, and what its anomalies are made from.
 *
 * @param result the verdict
 * @param failed the check, if it failed
 * @param positions its first failing rows
 * @param sampled true for those rows and perhaps other failing ones, if rows are judged
 */
record Finding(
    CheckResult result,
    @Nullable BoundCheck failed,
    List<Long> positions,
    @Nullable Condition sampled) {
  static Finding ofError(String id, String rule, Problem problem) {
    return new Finding(
        new CheckResult(id, rule, Status.ERROR, 0, 0, problem.message(), problem),
        null,
        List.of(),
        null);
  }

  static Finding ofWhole(BoundCheck check, long asserted, Assertion.Verdict verdict) {
    return of(check, verdict.status(), asserted, new FailingRows(), verdict.message());
  }

  static Finding ofRows(BoundCheck check, String claim, long asserted, FailingRows failing) {
    if (asserted == 0) {
      return of(check, Status.UNASSERTED, 0, failing, claim + ", but there was no row to judge.");
    }
    // In decimal, so that 999 of 1,000 rows meets a coverage of 0.999 exactly.
    BigDecimal mustPass = BigDecimal.valueOf(check.coverage).multiply(BigDecimal.valueOf(asserted));
    boolean passed = BigDecimal.valueOf(asserted - failing.count()).compareTo(mustPass) >= 0;
    String message =
        String.format(
            Locale.ROOT,
            "%s: %,d of %s failed (%.3f%%)",
            claim,
            failing.count(),
            Wording.count(asserted, "row"),
            100.0 * failing.count() / asserted);
    if (check.coverage < 1) {
      message +=
          ", and "
              + BigDecimal.ONE
                  .subtract(BigDecimal.valueOf(check.coverage))
                  .movePointRight(2)
                  .toPlainString()
              + "% may";
    }
    return of(check, passed ? Status.PASSED : Status.FAILED, asserted, failing, message + ".");
  }

  private static Finding of(
      BoundCheck check, Status status, long asserted, FailingRows failing, String message) {
    CheckResult result =
        new CheckResult(check.id, check.rule, status, asserted, failing.count(), message, null);
    return status == Status.FAILED
        ? new Finding(result, check, failing.positions(), null)
        : new Finding(result, null, List.of(), null);
  }

  Finding recognisedBy(Condition condition) {
    return new Finding(result, failed, positions, condition);
  }

  /** The same with other positions, which are those of a second read. */
  Finding at(List<Long> found) {
    return new Finding(result, failed, found, sampled);
  }
}
