package dev.propolis.testkit;

import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;

/**
 * Tez tasks in one JVM share Hive's {@code IOContextMap}. Once one has failed while reading, later
 * ones report success and write nothing, until the map is cleared.
 */
final class TezRepair {
  private static int running;
  private static boolean failed;

  private TezRepair() {}

  private static synchronized void begin() {
    // Running tasks use the map too, so it is taken from them only when it must be.
    if (running == 0 || failed) {
      IOContextMap.clear();
      failed = false;
    }
    running++;
  }

  private static synchronized void end(boolean hasError) {
    running = Math.max(0, running - 1);
    failed |= hasError;
  }

  /** Public, because Hive makes it by reflection. */
  public static final class Hook implements QueryLifeTimeHook {
    @Override
    public void beforeCompile(QueryLifeTimeHookContext context) {}

    @Override
    public void afterCompile(QueryLifeTimeHookContext context, boolean hasError) {}

    @Override
    public void beforeExecution(QueryLifeTimeHookContext context) {
      begin();
    }

    @Override
    public void afterExecution(QueryLifeTimeHookContext context, boolean hasError) {
      end(hasError);
    }
  }
}
