package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.check.Check;
import dev.propolis.result.Json;
import dev.propolis.result.Scores;
import dev.propolis.result.Severity;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
class ScoresTest {
  @Test
  void pointsAreLostAsTheDocsSay(TestDatabase db) {
    db.table("t", "id int, amount int, note string")
        .row(1, 5, null)
        .row(2, -5, null)
        .row(3, 5, "a")
        .row(4, 5, "b")
        .create();
    db.table("u", "id int").row(1).create();
    db.view("v", "id int", "SELECT 1");
    try (HiveConnection hive =
        HiveConnection.builder(db.metastore().uri()).allowLocalFiles().open()) {
      Datastore store = hive.datastore(db.name());
      Scores scores =
          Scores.of(
              store.profile().run(),
              store
                  .scan()
                  .checks(
                      Check.unique("t", "id"),
                      Check.notNegative("t", "amount"),
                      Check.rowCount("t", 9, 9).withSeverity(Severity.WARN),
                      Check.notNull("u", "id"),
                      Check.maxLength("u", "id", 1))
                  .run());
      Scores.DatastoreScore database = scores.datastores().get(0);
      assertThat(database.tables().get(0).fields())
          .extracting(Scores.FieldScore::score)
          .containsExactly(100.0, 100 - 20 - 60 / 4.0, 100 - 20 / 2.0 - 20);
      assertThat(database.tables().get(0).fields().get(2).deductions())
          .extracting(Scores.Deduction::reason)
          .containsExactly("2 of 4 rows are NULL.", "No check guards it.");
      assertThat(database.tables())
          .extracting(Scores.TableScore::score)
          .containsExactly(53.3, 80.0, null);
      assertThat(database.score()).isEqualTo(66.7);
      assertThat(Json.read(Json.write(scores), Scores.class)).isEqualTo(scores);
    }
  }
}
