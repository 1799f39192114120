package dev.propolis.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.Progress;
import dev.propolis.cli.ChildProgram.Outcome;
import dev.propolis.result.Json;
import dev.propolis.result.Plan;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.result.SyncResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestHiveServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(MetastoreExtension.class)
class CommandTest {
  private static final String HOSTILE = "\033[2Ja\u009b\u202e\r\n\"b\"";

  @TempDir Path folder;
  private TestDatabase db;

  @BeforeEach
  void createTables(TestDatabase database) {
    db = database;
    db.table("t", "id int, amount decimal(5,2), text string")
        .row(1, "-1.50", "=1+1")
        .row(2, null, "")
        .row(3, "2.00", HOSTILE)
        .row(4, "0", " @x")
        .create();
    db.view("v", "id int", "SELECT id FROM t");
  }

  /** Runs against the test's metastore, with DB standing for its database. */
  private Outcome run(String... arguments) {
    return Commands.run(
        Stream.concat(
                Stream.of(arguments).map(argument -> argument.replace("DB", db.name())),
                Stream.of("--metastore", db.metastore().uri(), "--allow-local-files"))
            .toArray(String[]::new));
  }

  private String checks(String yaml) throws IOException {
    return Files.writeString(folder.resolve("checks.yaml"), yaml).toString();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          sync DB,                       0, '1 readable, 1 declined'
          sync DB.v,                     3, is declined (VIEW)
          sync DB.tt,                    3, Did you mean t?
          sync DBx,                      2, There is no database
          profile DB,                    0, 4 rows; read 1 file
          profile DB.*,                  0, It is a view
          profile DB.v,                  3, It is a view
          profile DB.t --columns ammount, 3, Did you mean amount?
          profile DB.t --where id=,      2, expected a column or a value
          profile DB.t --threads 0,      2, threads must be from 1
          profile DB.t --memory lots,    2, takes a size such as 512m
          profile DB.t --colums id,      2, Did you mean --columns?
          read DB.t --where id=2,        0, '2    NULL'
          read DB.v,                     3, It is a view
          read nothing,                  3, Database default has no table nothing
          read DB.t --where id={{n}} --var n=2, 0, '2    NULL'
          profile DB.t --where id={{n}}, 2, --var
          profile DB.t --max-records 1,  0, Partial
          profile DB.t --dry-run,        0, No data was read
          profile DB.v --dry-run,        3, It is a view
          sync DB --exclude DB.v,        0, '1 readable, 0 declined'
          profile DB --exclude DB.*,     0, There are no tables
          profile DB --incremental --correlations, 2, do not go with --incremental
          profile DB --incremental --max-records 1, 2, whole partitions
          run DB --deadline 10,          2, takes a time such as
          run DB --dry-run --junit x.xml, 2, no verdicts
          run DB --connection prod,      2, There is no connection prod
          run DB --config nowhere.yaml,  2, There is no file nowhere.yaml
          scan DB,                       2, --checks
          scan DB --checks nowhere.yaml, 2, There is no check file at nowhere.yaml
          """)
  void exitCodeAndMessage(String line, int code, String words) {
    Outcome outcome = run(line.split(" ", -1));

    assertThat(outcome.out() + outcome.err()).contains(words);
    assertThat(outcome.code()).isEqualTo(code);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {rule: notNull, container: t, fields: id}                                           | 0 | 1 passed
          {rule: maxLength, container: t, fields: text, properties: {value: 0}}               | 1 | First rows that fail
          {rule: notNull, container: t, fields: id, filter: id > 9}                           | 1 | UNASSERTED
          [{rule: notNull, container: t, fields: amount}, {rule: nope, container: t}]         | 3 | 1 failed, 1 error
          {rule: notNull, container: v, fields: id}                                           | 3 | It is a view
          {rule: notNull, container: t                                                        | 2 | line 1
          """)
  void scanExitCode(String yaml, int code, String words) throws IOException {
    Outcome outcome = run("scan", "DB", "--checks", checks(yaml));

    assertThat(outcome.out() + outcome.err()).contains(words);
    assertThat(outcome.code()).isEqualTo(code);
  }

  @Test
  void jsonIsTheLibrarysResult() throws IOException {
    String checks = checks("{rule: maxLength, container: t, fields: text, properties: {value: 0}}");
    try (HiveConnection hive =
        HiveConnection.builder(db.metastore().uri()).allowLocalFiles().open()) {
      Datastore datastore = hive.datastore(db.name());

      assertThat(Json.read(run("sync", "DB", "--json").out(), SyncResult.class))
          .isEqualTo(datastore.sync().run());
      assertThat(Json.read(run("profile", "DB", "--json").out(), ProfileResult.class))
          .isEqualTo(datastore.profile().run());
      assertThat(Json.read(run("scan", "DB", "--checks", checks, "--json").out(), ScanResult.class))
          .isEqualTo(datastore.scan().checks(Path.of(checks)).run());
    }
  }

  @Test
  void csvHoldsNoFormulaAndKeepsNumbers() {
    assertThat(run("read", "DB.t", "--format", "csv").out())
        .isEqualTo(
            "id,amount,text\n1,-1.50,'=1+1\n2,,\"\"\n3,2.00,\"\\u001b[2Ja\\u009b\\u202e\\r\n\"\"b\"\"\"\n4,0.00,' @x\n");
  }

  @Test
  void jsonLinesKeepEveryCharacter() {
    String out =
        run(
                "read",
                "DB.t",
                "--format",
                "jsonl",
                "--where",
                "id > 2",
                "--limit",
                "1",
                "--columns",
                "text,amount")
            .out();

    assertThat(out).hasLineCount(1);
    assertThat((Object) Json.read(out, Map.class))
        .isEqualTo(Map.of("text", HOSTILE, "amount", "2.00"));
  }

  @Test
  void unreachableMetastoreIsOneLine() throws IOException {
    String address = Commands.deadAddress();

    Outcome outcome = Commands.run("sync", "--metastore", "thrift://" + address);

    assertThat(outcome.code()).isEqualTo(3);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains(address);
  }

  @Test
  void demoFindsItsPlantedFaults() {
    Outcome outcome = Commands.run("demo", "--out", folder.resolve("demo.html").toString());

    assertThat(outcome.out())
        .contains("1 new, 4 resolved", "retruned", "The report is at " + folder);
    assertThat(folder.resolve("demo.html")).content(UTF_8).contains("<html");

    assertThat(outcome.code()).isZero();
    assertThat(outcome.out())
        .contains(
            "2 readable, 4 declined",
            "70,000 rows",
            "shiped",
            "string (email)",
            "█",
            "sales.customers__unique__customer_id",
            "No check guards it.",
            "Checks: 3 passed, 4 failed.");
  }

  @Test
  void progressBarShowsTheShareDone() {
    assertThat(ProgressBar.render(new Progress(1, 4, 12_345, 0.4)))
        .isEqualTo("[############                  ]  40%  1/4 tables  12,345 rows");
  }

  @Test
  void hiveServer2ReadsWhatIsDeclinedAndShowsNoPassword(TestHiveServer server) {
    TestDatabase sales = server.metastore().createDatabase();
    sales.table("raw", "id int").storedAs(TableFormat.TEXTFILE).row(1).create();
    String url = server.url() + ";user=me;password=s3cret";

    Outcome both =
        Commands.run(
            "profile", sales.name(), "--metastore", server.metastore().uri(), "--hiveserver2", url);
    Outcome alone = Commands.run("sync", sales.name(), "--hiveserver2", url, "--json");
    Outcome mistyped = Commands.run("sync", "--hiveserver=" + url);

    assertThat(both.out()).contains("1 row; read through HiveServer2");
    assertThat(alone.out()).contains("\"route\":\"hiveserver2\"");
    assertThat(mistyped.code()).isEqualTo(2);
    assertThat(List.of(both, alone, mistyped).toString()).doesNotContain("s3cret");
  }

  @Test
  void inferredFileIsOneThatScanTakes() {
    db.table("big", "n int, twice int")
        .rows(IntStream.range(0, 200).mapToObj(n -> new Object[] {n, 2 * n}).toList())
        .create();
    String file = folder.resolve("inferred.yaml").toString();
    assertThat(run("profile", "DB.big", "--infer", file, "--level", "1", "--correlations").out())
        .contains("Correlation of n and twice: 1.000");
    assertThat(run("scan", "DB", "--checks", file).out()).contains("Checks: 4 passed.");
  }

  @Test
  void warningsPassAndMistakesComeFirst() throws IOException {
    String warning =
        "- {rule: minValue, container: t, fields: id, properties: {value: 2}, severity: warn}\n";
    Outcome warned = run("scan", "DB", "--checks", checks(warning), "--mask", "DB.t.text");
    assertThat(warned.code()).isZero();
    assertThat(warned.out()).contains("WARNING", "***MASKED***").doesNotContain("=1+1");
    String wrong = checks(warning + "- {rule: notNull, container: t, fields: [idd]}");
    assertThat(run("scan", "DB", "--checks", wrong).err())
        .contains("checks.yaml, line 2", "Did you mean id?");
    Outcome planned = run("scan", "DB", "--checks", wrong, "--dry-run", "--json");
    assertThat(planned.code()).isEqualTo(3);
    assertThat(Json.read(planned.out(), Plan.class).tables().get(0).files()).isEqualTo(1);
  }

  @Test
  void differenceFromAWiderTableUnderAnotherName() throws IOException {
    db.table("wide", "a int, b int, c int, id int").row(0, 0, 0, 9).create();
    String checks =
        checks(
            "{rule: dataDiff, container: t, fields: id, properties: {ref_datastore_name: Prod Hive, ref_container_name: wide}}");
    assertThat(run("scan", "DB", "--checks", checks).err()).contains("--reference NAME=DATABASE");
    assertThat(run("scan", "DB", "--checks", checks, "--reference", "Prod Hive=DB").out())
        .containsPattern("removed +1 ")
        .containsPattern("added +9 ");
  }
}
