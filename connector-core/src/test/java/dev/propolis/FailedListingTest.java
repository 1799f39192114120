package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.nightly.MemoryStore;
import dev.propolis.result.CheckResult;
import dev.propolis.result.RunResult;
import dev.propolis.result.TableScan;
import dev.propolis.store.Store;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class FailedListingTest {
  @Test
  void failedListingIsAnErrorAndRetiresNothing(TestDatabase db) {
    db.table("t", "n int").row(1).create();
    Store store = new MemoryStore();
    try (Recording recording = new Recording(db)) {
      Run run =
          recording
              .hive
              .nightly(store)
              .tables(db.name())
              .checks(Check.notNull(db.name() + ".t", "n"));
      run.run();
      recording.beforeMetastoreCall =
          method -> {
            if (method.equals("tableNames")) {
              throw new PropolisException(ErrorCode.METASTORE_ERROR, "Not now.");
            }
          };

      RunResult result = run.run();

      assertThat(result.changes()).isEmpty();
      assertThat(result.sync().errors()).hasSize(1);
      assertThat(result.scan().tables())
          .flatMap(TableScan::checks)
          .extracting(CheckResult::status)
          .containsExactly(CheckResult.Status.ERROR);
      assertThat(History.of(store).prune()).isEmpty();
    }
  }
}
