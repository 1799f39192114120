package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class OrdersTest {
  @Test
  void hasOneFileForEachDay(TestDatabase db) {
    TestTable orders =
        db.table("orders", "id bigint, total decimal(10,2), tags array<string>")
            .partitionedBy("day date")
            .row(1, "9.99", List.of("gift"), "2026-03-01")
            .row(2, "15.00", null, "2026-03-02")
            .create();
    orders.partition("2026-03-03").storedAs(TableFormat.ORC).row(3, "4.50", List.of()).create();

    // The code under test finds the table at db.metastore().uri(), in database db.name().
    assertThat(orders.files()).hasSize(3);
  }
}
