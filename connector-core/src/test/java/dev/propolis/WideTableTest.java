package dev.propolis;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.result.ProfileResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestTable;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class WideTableTest {
  @Test
  void severalPassesGiveTheProfileOfOne(TestDatabase db) {
    String columns = IntStream.range(0, 40).mapToObj(i -> "c" + i + " int").collect(joining(", "));
    TestTable table =
        db.table("t", columns)
            .rows(
                IntStream.range(0, 100)
                    .mapToObj(row -> IntStream.range(0, 40).mapToObj(i -> row * i).toArray())
                    .toList())
            .create();

    try (Recording roomy =
            new Recording(
                HiveConnection.builder(db.metastore().uri()).allowLocalFiles().memory(1 << 30));
        Recording tight =
            new Recording(
                HiveConnection.builder(db.metastore().uri()).allowLocalFiles().memory(1))) {
      ProfileResult inOne = roomy.hive.datastore(db.name()).profile().run();

      assertThat(tight.hive.datastore(db.name()).profile().run())
          .usingRecursiveComparison()
          .ignoringFields("tables.bytesRead")
          .isEqualTo(inOne);
      assertThat(tight.opened).hasSize(2 * roomy.opened.size());

      Running<ProfileResult> running = tight.hive.datastore(db.name()).profile().start();
      assertThat(running.future().join().tables()).hasSize(1);
      assertThat(running.progress().rowsRead()).isEqualTo(100);

      // A file that arrives between two passes would otherwise count for some columns alone.
      AtomicInteger opens = new AtomicInteger();
      tight.beforeOpen =
          location -> {
            if (opens.incrementAndGet() == 3) {
              table.insert(List.<Object[]>of(new Object[40]));
            }
          };
      assertThat(tight.hive.datastore(db.name()).profile().run().tables().get(0).fields())
          .hasSize(40)
          .allMatch(field -> field.nullCount() == 1);
    }
  }
}
