package dev.propolis;

import dev.propolis.result.Plan;
import dev.propolis.result.ScanResult;
import java.util.List;

/**
 * Reads tables and asserts checks, with one pass for all the checks of a table. It is immutable.
 */
public final class Scan extends CheckingJob<Scan, ScanResult> {
  Scan(Scope scope, Options options) {
    super(scope, options);
  }

  @Override
  Scan with(Scope otherScope, Options otherOptions) {
    return new Scan(otherScope, otherOptions);
  }

  @Override
  public List<Plan.Mistake> validate() {
    return new ScanRun(scope, options).requireChecks().explain(false).mistakes();
  }

  @Override
  public Plan explain() {
    return new ScanRun(scope, options).requireChecks().explain(true);
  }

  @Override
  ScanResult execute(Tracker tracker) {
    return new ScanRun(scope, options).requireChecks().scan(tracker);
  }
}
