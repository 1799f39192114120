package org.example.checks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.propolis.HiveConnection;
import dev.propolis.result.Anomaly;
import dev.propolis.result.ScanResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class OrderChecksIT {
  @Test
  void freeOrderIsCaught(TestDatabase db) {
    db.table("orders", "order_id bigint, total decimal(10,2)")
        .row(1, "9.99")
        .row(2, "0.00")
        .create();

    try (HiveConnection hive =
        HiveConnection.builder(db.metastore().uri()).allowLocalFiles().open()) {
      ScanResult scan =
          hive.datastore(db.name()).scan().checks(Path.of("src/main/resources/orders.yaml")).run();

      assertEquals(
          List.of(List.of("paid")), scan.anomalies().stream().map(Anomaly::checkIds).toList());
    }
  }
}
