package dev.propolis.store.sql;

import dev.propolis.History;
import dev.propolis.HiveConnection;
import dev.propolis.Run;
import dev.propolis.check.Check;
import dev.propolis.store.Store;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestS3;
import dev.propolis.testkit.TestTable;
import java.nio.file.Path;
import java.time.ZoneOffset;

/** Two real nights on one small table. It lies in S3, so that the store holds no local path. */
final class SampleRuns {
  private SampleRuns() {}

  static void writeTo(Path directory) {
    try (TestS3 s3 = TestS3.start();
        TestMetastore metastore = TestMetastore.start();
        HiveConnection hive =
            HiveConnection.builder(metastore.uri())
                .name("warehouse")
                .zone(ZoneOffset.UTC)
                .s3Settings(s3.settings())
                .s3Credentials(s3.accessKey(), s3.secretKey())
                .open();
        Store store = SqlStore.inDirectory(directory)) {
      s3.createBucket("lake");
      TestTable orders =
          metastore
              .createDatabase("sales", s3, "s3a://lake/sales.db")
              .table("orders", "id bigint, total decimal(10,2), status string")
              .partitionedBy("day date")
              .row(1, "9.99", "shipped", "2026-03-01")
              .row(2, "-5.00", "shipped", "2026-03-01")
              .row(3, "20.00", "placed", "2026-03-01")
              .create();
      Run night =
          hive.datastore("sales")
              .nightly(store)
              .checks(
                  Check.notNull("orders", "id").withId("has-id"),
                  Check.notNegative("orders", "total").withId("no-refunds"));

      History.of(store).acknowledge(night.run().anomalies().get(0).key());
      orders.partition("2026-03-02").row(4, "1.50", "placed").row(5, "7.00", null).create();
      night.run();
    }
  }
}
