package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.result.TableProfile;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tables that are read as Hive reads them, although their owner may have meant something else. */
@ExtendWith(MetastoreExtension.class)
class WarningsTest {
  private static void assertOneRowAndAWarning(TestDatabase db, String words) {
    try (Recording recording = new Recording(db)) {
      TableProfile profile =
          recording.hive.datastore(db.name()).profile().tables("t").run().tables().get(0);

      assertThat(profile.field("id").sum()).isEqualTo(1L);
      assertThat(profile.warnings()).singleElement().asString().contains(words);
    }
  }

  @Test
  void parquetTableOverADeltaDirectory(TestDatabase db) throws IOException {
    Files.createDirectory(
        db.table("t", "id int").row(1).create().directory().resolve("_delta_log"));

    assertOneRowAndAWarning(db, "Delta log");
  }

  @Test
  void sparksPathIsNotTheLocation(TestDatabase db) {
    db.table("t", "id int")
        .serdeParameter("path", db.table("old", "id int").row(2).create().location())
        .row(1)
        .create();

    assertOneRowAndAWarning(db, "Spark's path");
  }

  @Test
  void partitionWithoutADirectory(TestDatabase db) throws IOException {
    Files.delete(
        db.table("t", "id int")
            .partitionedBy("p int")
            .row(1, 1)
            .create()
            .partition("2")
            .create()
            .directory());

    assertOneRowAndAWarning(db, "p=2 has no directory");
  }

  @Test
  void partitionValueThatDoesNotFit(TestDatabase db) {
    db.table("t", "id int").partitionedBy("p tinyint").create().partition("300").row(1).create();

    assertOneRowAndAWarning(db, "is read as NULL");
  }

  @Test
  void renamedOrcColumnGoesByPositionUnlessNamesAreAskedFor(TestDatabase db) {
    db.table("t", "id int")
        .storedAs(TableFormat.ORC)
        .location(db.table("old", "was int").storedAs(TableFormat.ORC).row(1).create().directory())
        .create();

    assertOneRowAndAWarning(db, "matched by position");
    try (HiveConnection hive =
        HiveConnection.builder(db.metastore().uri())
            .allowLocalFiles()
            .orcColumnMatching(OrcColumnMatching.NAME)
            .open()) {
      assertThat(
              hive.datastore(db.name())
                  .profile()
                  .tables("t")
                  .run()
                  .tables()
                  .get(0)
                  .field("id")
                  .nullCount())
          .isEqualTo(1);
    }
  }
}
