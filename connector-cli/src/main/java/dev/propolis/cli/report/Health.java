package dev.propolis.cli.report;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Severity;
import dev.propolis.result.TableSummary;
import dev.propolis.result.TrackedAnomaly;
import java.util.List;
import java.util.Locale;

/** The one word for a table, from the worst to the least urgent. */
enum Health {
  UNREADABLE,
  FAILING,
  WARNING,
  PARTIAL,
  UNCHECKED,
  PASSING,
  DECLINED,
  RETIRED;

  static Health of(TableSummary table) {
    Problem problem = table.problem();
    if (table.retired()) {
      return RETIRED;
    }
    if (problem != null || table.declined() != null) {
      // A declined table has a score only if checks depend on it.
      boolean isScored = table.score() != null && table.score().score() != null;
      return isScored || (problem != null && problem.code() != ErrorCode.DECLINED)
          ? UNREADABLE
          : DECLINED;
    }
    List<CheckResult> checks = table.scan() == null ? List.of() : table.scan().checks();
    if (checks.stream().anyMatch(Health::failsTheRun)) {
      return FAILING;
    }
    if (checks.stream().anyMatch(check -> check.status() != CheckResult.Status.PASSED)
        || table.anomalies().stream()
            .anyMatch(anomaly -> anomaly.state() != TrackedAnomaly.State.RESOLVED)) {
      return WARNING;
    }
    if (isPartial(table)) {
      return PARTIAL;
    }
    return checks.isEmpty() ? UNCHECKED : PASSING;
  }

  static boolean failsTheRun(CheckResult check) {
    return check.status() == CheckResult.Status.ERROR
        || (check.status() != CheckResult.Status.PASSED && check.severity() == Severity.ERROR);
  }

  static boolean isPartial(TableSummary table) {
    return (table.profile() != null && table.profile().partial())
        || (table.scan() != null && table.scan().partial());
  }

  boolean needsAttention() {
    return this == UNREADABLE || this == FAILING || this == WARNING;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
