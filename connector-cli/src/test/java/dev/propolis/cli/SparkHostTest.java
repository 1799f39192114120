package dev.propolis.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.propolis.HiveConnection;
import dev.propolis.cli.ChildProgram.Outcome;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars, in a host whose own libraries come first. */
@Tag("full")
@ExtendWith(MetastoreExtension.class)
class SparkHostTest {
  private static final String COLUMNS =
      "flag boolean, tiny tinyint, small smallint, id int, big bigint, ratio float, score double,"
          + " price decimal(9,2), wide decimal(38,10), text string, code varchar(5), pad char(4),"
          + " bytes binary, born date, seen timestamp";

  private static final String CHECKS =
      """
      - {rule: unique, container: TABLE, fields: id}
      - {rule: notNull, container: TABLE, fields: seen}
      - {rule: maxLength, container: TABLE, fields: text, properties: {value: 2}}
      """;

  @Test
  void sparkChangesNoOutput(TestDatabase db, @TempDir Path folder) throws Exception {
    assumeTrue(
        HiveConnection.class.getResource("HiveConnection.class").getProtocol().equals("jar"),
        "Libraries are relocated only in the jars, which mvn verify builds");
    create(db, "pq", TableFormat.PARQUET);
    create(db, "orc", TableFormat.ORC);
    Path checks =
        Files.writeString(
            folder.resolve("checks.yaml"),
            CHECKS.replace("TABLE", "pq") + CHECKS.replace("TABLE", "orc"));

    assertThat(sameWithSpark(db, 0, "sync", db.name())).contains("\"pq\"", "\"orc\"");
    assertThat(sameWithSpark(db, 0, "profile", db.name())).contains("\"pq\"", "\"orc\"", "Zürich");
    assertThat(sameWithSpark(db, 1, "scan", db.name(), "--checks", checks.toString()))
        .contains("Zürich");
    for (String table : List.of("pq", "orc")) {
      assertThat(sameWithSpark(db, 0, "read", db.name() + "." + table))
          .hasLineCount(3)
          .contains("Zürich", "1500-01-01");
    }
    assertThat(sameWithSpark(db, 3, "sync", db.name() + ".orcc")).contains("Did you mean orc?");
  }

  private static void create(TestDatabase db, String name, TableFormat format) {
    Object[] nulls = new Object[16];
    nulls[15] = "2026-03-02";
    db.table(name, COLUMNS)
        .partitionedBy("day date")
        .storedAs(format)
        .row(
            true,
            1,
            2,
            3,
            4L,
            0.1f,
            1.5e20,
            "9.99",
            "1234567890123456789012345678.0123456789",
            "Zürich",
            "abc",
            "ab",
            new byte[] {0, -1},
            "2026-03-01",
            "2026-03-01 10:00:00.123456789",
            "2026-03-01")
        .row(
            false,
            -128,
            -32768,
            -3,
            Long.MIN_VALUE,
            -2.5f,
            -0.5,
            "-0.01",
            "-1",
            "",
            "",
            "abcd",
            new byte[0],
            "1500-01-01",
            "1900-01-01 00:00:00",
            "2026-03-01")
        .row(nulls)
        .create();
  }

  /** Runs the command with and without Spark, and returns all that it prints without. */
  private static String sameWithSpark(TestDatabase db, int code, String... words) throws Exception {
    List<String> line = new ArrayList<>(List.of(words));
    line.addAll(List.of("--json", "--metastore", db.metastore().uri(), "--allow-local-files"));
    String[] arguments = line.toArray(String[]::new);

    Outcome alone = ChildProgram.of(Main.class).run(arguments);
    Outcome guest = ChildProgram.of(Main.class).sparkFirst().run(arguments);

    assertThat(alone.code()).as("%s: %s", line, alone).isEqualTo(code);
    assertThat(guest.code()).as("%s: %s", line, guest).isEqualTo(code);
    assertThat(guest.out()).isEqualTo(alone.out());
    // SLF4J remarks on finding both Spark's back end and the command's.
    assertThat(guest.err().lines().filter(each -> !each.startsWith("SLF4J")).toList())
        .isEqualTo(alone.err().lines().toList());
    return alone.out() + alone.err();
  }
}
