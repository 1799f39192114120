package dev.propolis.internal.scan;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.result.CheckResult;
import dev.propolis.result.Plan;
import dev.propolis.result.Route;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableStatus;
import java.util.List;

/** The results of a table that a problem kept from being read. */
public record UnreadTable(String database, String name, Route route, Problem problem) {
  public TableProfile profile() {
    return new TableProfile(
        database, name, route, status(), problem, false, 0, 0, 0, List.of(), List.of(), List.of(),
        List.of());
  }

  public TableScan scan(List<CheckResult> checks) {
    return new TableScan(
        database, name, route, status(), problem, false, 0, 0, 0, checks, List.of());
  }

  public Plan.TablePlan plan() {
    return new Plan.TablePlan(
        database, name, route, problem, null, false, List.of(), List.of(), 0, 0);
  }

  private TableStatus status() {
    return problem.code() == ErrorCode.DECLINED ? TableStatus.DECLINED : TableStatus.ERROR;
  }
}
