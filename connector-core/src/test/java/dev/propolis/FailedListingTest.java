package dev.propolis;

@ExtendWith(MetastoreExtension.class)
class FailedListingTest {
  @Test void failedListingIsAnErrorAndRetiresNothing(TestDatabase db) {
    db.table("t", "n int").row(1).create();
    Store store = new MemoryStore();
    try (Recording recording = new Recording(db)) {
      Run run = recording.hive.nightly(store).tables(db.name()).checks(Check.notNull(db.name() + ".t", "n"));
      run.run();
      recording.beforeMetastoreCall = method -> { if (method.equals("tableNames")) { throw new PropolisException(ErrorCode.METASTORE_ERROR, "Not now."); } };

      RunResult result = run.run();

      assertThat(result.changes()).isEmpty();
      assertThat(result.sync().errors()).hasSize(1);
      assertThat(result.scan().tables()).flatMap(TableScan::checks).extracting(CheckResult::status).containsExactly(CheckResult.Status.ERROR);
      assertThat(History.of(store).prune()).isEmpty();
    }
  }
}
