package dev.propolis.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.cli.ChildProgram.Outcome;
import dev.propolis.result.Json;
import dev.propolis.result.ProfileResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestMetastore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(MetastoreExtension.class)
class ConfigTest {
  private static final String CLEAN =
      """
      zone: Europe/Berlin
      connections:
        prod:
          metastore: URI
          allow_local_files: true
          include: [DB]
          exclude: ["*.tmp_*"]
          checks: [checks/]
          masked: [DB.people.email]
          tables:
            - {match: "DB.events_*", where: "dt = '{{yesterday:yyyyMMdd}}'"}
            - {match: DB.ledger, latest_partitions: 2}
      """;

  private static TestDatabase db;
  @TempDir Path folder;

  @BeforeAll
  static void createTables(TestMetastore metastore) {
    db = metastore.createDatabase();
    db.table("people", "id int, email string").row(null, "ann@example.com").create();
    db.table("tmp_copy", "id int").row(1).create();
    for (String name : List.of("events_web", "ledger")) {
      db.table(name, "id int")
          .partitionedBy("dt string")
          .row(1, "20260301")
          .row(2, "20260302")
          .row(3, "20260303")
          .create();
    }
  }

  @BeforeEach
  void writeChecks() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("checks")).resolve("all.yaml"),
        """
        - {rule: notNull, container: people, fields: id}
        - {rule: notNull, container: events_web, fields: id}
        """);
  }

  private Outcome run(String yaml, String line) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("propolis.yaml"),
            yaml.replace("URI", db.metastore().uri()).replace("DB", db.name()));
    return Commands.run(
        Stream.concat(
                Stream.of(line.replace("DB", db.name()).split(" ")),
                Stream.of("--config", file.toString()))
            .toArray(String[]::new));
  }

  private List<String> rowCounts(String yaml, String line) throws IOException {
    return Json.read(run(yaml, line + " --as-of 2026-03-02 --json").out(), ProfileResult.class)
        .tables()
        .stream()
        .map(table -> table.name() + "=" + table.rowCount())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          profile                                 | events_web=1 ledger=2 people=1
          profile --incremental                   | events_web=1 ledger=2 people=1
          profile DB.ledger                       | ledger=2
          profile DB.tmp_copy                     | tmp_copy=1
          profile DB --exclude *.ledger           | events_web=1 people=1
          profile DB.events_web --where id>1      | events_web=2
          profile DB.ledger --latest-partitions 3 | ledger=3
          """)
  void settingsNarrowTablesAndOptionsWin(String line, String counts) throws IOException {
    assertThat(rowCounts(CLEAN, line)).containsExactly(counts.split(" ", -1));
  }

  @Test
  void plainScanTakesChecksFiltersAndMasks() throws IOException {
    Outcome scan = run(CLEAN, "scan --as-of 2026-03-02");

    assertThat(scan.code()).isEqualTo(1);
    assertThat(scan.out())
        .contains("events_web: 1 row;", "***MASKED***", "1 passed, 1 failed")
        .doesNotContain("ann@");
    assertThat(run(CLEAN, "profile --json").out()).contains("\"email\"").doesNotContain("ann@");
    assertThat(run(CLEAN, "scan DB.ledger").err()).contains("nothing to scan");
    assertThat(folder.resolve("propolis-state")).doesNotExist();
  }

  @Test
  void patternThatFitsNoColumnIsAnErrorThoughSomeTablesAreNarrowed() throws IOException {
    Files.writeString(
        folder.resolve("checks/all.yaml"),
        """
        - {rule: notNull, container: ledger, fields: id}
        - {rule: notNull, container: "*", fields: "*_key"}
        """);

    Outcome scan = run(CLEAN.replace("[\"*.tmp_*\"]", "[]"), "scan");

    assertThat(scan.out()).contains("No column of * matches *_key");
    assertThat(scan.code()).isEqualTo(3);
  }

  @Test
  void doctorAndReadTakeTheConnection() throws IOException {
    assertThat(run(CLEAN, "doctor").code()).isZero();
    assertThat(run(CLEAN, "read DB.tmp_copy --format csv --connection PROD").out())
        .isEqualTo("id\n1\n");
  }

  @Test
  void fileFromWindowsInOtherLetterCaseGivesTheSameResult() throws IOException {
    String untidy =
        "\uFEFF"
            + CLEAN
                .replace("zone", "ZONE")
                .replace("prod", "Prod")
                .replace("include", "INCLUDE")
                .replace("match", "Match")
                .replace("\n", "\r\n");

    assertThat(rowCounts(untidy, "profile --connection prod"))
        .isEqualTo(rowCounts(CLEAN, "profile"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          exclude:                | exlude:                   | line 7: There is no key exlude here. Did you mean exclude?
          tables:                 | tabels:                   | line 10: There is no key tabels here. Did you mean tables?
          latest_partitions       | latest-partitions         | line 12: There is no key latest-partitions here. Did you mean latest_partitions?
          zone: Europe/Berlin     | masked: [a.b.c]           | line 1: There is no key masked here. It belongs directly under a connection
          zone: Europe/Berlin     | zone: Berlin              | line 1: zone takes a zone such as
          zone: Europe/Berlin     | threads: 9999             | line 1: threads must be from 1 to
          zone: Europe/Berlin     | retention: 30             | line 1: retention takes a time such as
          zone: Europe/Berlin     | state: ${NO_SUCH_NAME}/x  | line 1: The environment variable NO_SUCH_NAME is not set
          zone: Europe/Berlin     | state: ${HOME:-s3cret}    | line 1: A variable is written ${NAME}
          zone: Europe/Berlin     | state: pg://me:s3cret@db  | a URL that starts with jdbc:postgresql://
          zone: Europe/Berlin     | state: *s3cret            | line 1: This is not valid YAML
          [DB.people.email]       | DB.*.email, DB.*.id       | line 9: Write several values for masked as a list
          [DB.people.email]       | [email]                   | line 9: A masked field is written
          include: [DB]           | include: []               | line 6: include is empty
          include: [DB]           | exclude: [a]              | line 7: The key exclude is given twice.
          include: [DB]           | kerberos: {principal: a,s3cret} | line 6: This line has an unknown key.
          include: [DB]           | hiveserver2: jdbc:hive2://me:s3cret@localhost | Cannot use the HiveServer2 URL
          match: DB.ledger,       | ''                        | line 12: Each entry of tables needs one match
          latest_partitions: 2    | latest_partitions: null   | line 12: This entry of tables needs where or
          zone: Europe/Berlin     | zone:\u00a0UTC            | holds a no-break space
          dt =                    | dt = =                    | line 11:
          """)
  void mistakeIsToldWithItsLineAndWithoutSecrets(String right, String wrong, String message)
      throws IOException {
    Outcome outcome = run(CLEAN.replace(right, wrong), "run");

    assertThat(outcome.err()).contains(message);
    assertThat(outcome.toString()).doesNotContain("s3cret");
    assertThat(outcome.code()).isEqualTo(2);
  }

  @Test
  void severalConnectionsNeedAChoiceExceptInRun() throws IOException {
    String two = CLEAN + "  test: {metastore: \"${NO_SUCH_NAME}\"}\n";

    assertThat(run(two, "sync").err()).contains("--connection: prod, test.");
    assertThat(run(two, "run --metastore " + db.metastore().uri()).err())
        .contains("--connection: prod, test.");
    assertThat(run(two, "sync --connection prd").err()).contains("Did you mean prod?");
    assertThat(run(two, "sync --connection prod").out()).contains("3 readable");
    assertThat(run(two, "sync DB --connection test --metastore " + db.metastore().uri()).out())
        .contains("4 declined");
  }

  @Test
  void runWarnsOfAnEntryThatMatchesNoTable() throws IOException {
    assertThat(run(CLEAN.replace("DB.ledger", "DB.leger"), "run").err())
        .hasLineCount(1)
        .contains("No table of this run matches", ".leger");
  }

  @Test
  void checkReachesAnotherConnectionUnderThatConnectionsMasks() throws IOException {
    Files.writeString(
        folder.resolve("checks/other.yaml"),
        "{rule: dataDiff, container: people, fields: id, properties: {ref_datastore_name: Other.%s, ref_container_name: tmp_copy}}"
            .formatted(db.name()));
    String other =
        CLEAN
            + "  other: {metastore: \"URI\", allow_local_files: true, masked: [DB.tmp_copy.id]}\n";
    String scan = "scan --connection prod --as-of 2026-03-02";

    assertThat(run(other, scan).out())
        .containsPattern("added +\\*\\*\\*MASKED")
        .contains("1 passed, 2 failed.");
    Outcome down =
        run(other.replace("\"URI\"", "\"thrift://" + Commands.deadAddress() + "\""), scan);
    assertThat(down.err()).contains("The checks that refer to other cannot be run.");
    assertThat(down.out()).contains("1 passed, 1 failed, 1 error.");
    assertThat(down.code()).isEqualTo(3);
  }
}
