package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("docker")
class MetastoreInDockerTest {
  @Test
  void keepsWhatIsRegistered() {
    try (TestMetastore metastore = TestMetastore.startInDocker()) {
      TestDatabase db = metastore.createDatabase("sales");
      TableBuilder orders = db.table("orders", "id bigint").partitionedBy("day date");

      assertThat(orders.row(1, "2026-03-01").create().files()).hasSize(1);
      assertThatThrownBy(() -> metastore.createDatabase("sales"))
          .hasMessageContaining("already exists");
    }
  }
}
