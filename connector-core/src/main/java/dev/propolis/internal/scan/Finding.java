package dev.propolis.internal.scan;

import dev.propolis.error.Problem;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a check, and what its anomalies are made from.
 *
 * @param failed the check, if it failed
 * @param wanted the failing rows that are yet to be fetched
 * @param records those that the rule has fetched itself
 */
record Finding(
    CheckResult result,
    @Nullable BoundCheck failed,
    Samples.Request wanted,
    List<Anomaly.SourceRecord> records) {
  static Finding of(CheckResult result) {
    return new Finding(result, null, Samples.Request.NONE, List.of());
  }

  static Finding ofError(BoundCheck check, Problem problem) {
    return ofError(check.id, check.rule, check.judgedFields(), check.severity, problem);
  }

  static Finding ofError(
      String id, String rule, List<String> fields, Severity severity, Problem problem) {
    return of(
        new CheckResult(
            id,
            rule,
            fields,
            CheckResult.Status.ERROR,
            severity,
            0,
            0,
            problem.message(),
            problem,
            List.of()));
  }
}
