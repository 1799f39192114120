package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.CheckResult;
import dev.propolis.result.CheckResult.Status;
import dev.propolis.result.FieldProfile;
import dev.propolis.result.ScanResult;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableStatus;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.type.Field;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(MetastoreExtension.class)
class BadInputTest {
  private TestDatabase db;
  private HiveConnection hive;
  private Datastore datastore;

  @BeforeEach
  void createOrders(TestDatabase database) {
    db = database;
    db.table("orders", "order_id bigint, note string, tags array<string>")
        .row(1, "a", List.of("x"))
        .create();
    hive = HiveConnection.builder(db.metastore().uri()).allowLocalFiles().open();
    datastore = hive.datastore(db.name());
  }

  @AfterEach
  void close() {
    hive.close();
  }

  private static void assertFails(Runnable call, ErrorCode code, String message) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(PropolisException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(message);
  }

  @Test
  void unreachableMetastore() throws IOException {
    String uri;
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      uri = "thrift://127.0.0.1:" + silent.getLocalPort();
      assertFails(
          HiveConnection.builder(uri).timeout(Duration.ofMillis(100))::open,
          ErrorCode.METASTORE_UNREACHABLE,
          "did not answer in time");
    }
    assertFails(
        HiveConnection.builder(uri)::open,
        ErrorCode.METASTORE_UNREACHABLE,
        "Cannot reach the metastore at " + uri);
    assertFails(
        HiveConnection.builder(uri.replace("thrift", "http"))::open,
        ErrorCode.INVALID_SETTING,
        "thrift://HOST:PORT");
  }

  @Test
  void unknownNamesComeWithTheNearestOne() {
    assertFails(
        hive.datastore(db.name() + "x").sync()::run,
        ErrorCode.UNKNOWN_DATABASE,
        "Did you mean " + db.name());
    assertFails(datastore.read("ordres")::open, ErrorCode.UNKNOWN_TABLE, "Did you mean orders?");
    assertFails(
        datastore.read("orders").columns("orderid")::open,
        ErrorCode.UNKNOWN_FIELD,
        "Did you mean order_id?");
    assertThat(datastore.profile().tables("ordres", "orders").run().tables())
        .extracting(TableProfile::name, TableProfile::status)
        .containsExactly(tuple("orders", TableStatus.OK), tuple("ordres", TableStatus.ERROR));
  }

  @Test
  void tableThatLacksAFiltersColumnIsNotReadWhole() {
    TableProfile profile = datastore.profile().where("day = '2026-03-01'").run().tables().get(0);

    assertThat(profile.problem().code()).isEqualTo(ErrorCode.UNKNOWN_FIELD);
    assertThat(profile.filesRead()).isZero();
  }

  @Test
  void badCheckIsAnErrorByItselfAndNamesItsLine() {
    String yaml =
        """
        - {rule_type: notNul, container: orders, fields: [order_id]}
        - rule_type: between
          container: orders
          fields: [order_id]
          properties:
            min: 0
            maxx: 5
        - {rule_type: notNull, container: orders, fields: [nots]}
        - {rule_type: notNegative, container: orders, fields: [note]}
        - {rule_type: notNull, container: orders, fields: [note], filter: "order_id >"}
        - {rule_type: expectedValues, container: orders, fields: [order_id], properties: {list: [one]}}
        - {rule_type: satisfiesExpression, container: orders, properties: {expression: "order_id > 'x'"}}
        - {rule_type: matchesPattern, container: orders, fields: [note], properties: {pattern: "("}}
        - {rule_type: NOTNULL, container: Orders, fields: [ORDER_ID]}
        - {rule_type: notNull, container: ordres, fields: [order_id]}
        """;

    ScanResult scan = datastore.scan().checks(CheckFiles.parse(yaml)).run();

    assertThat(scan.tables().stream().flatMap(table -> table.checks().stream()))
        .satisfiesExactly(
            check ->
                assertError(
                    check,
                    ErrorCode.UNKNOWN_RULE,
                    "line 1: There is no rule notNul. Did you mean notNull?"),
            check ->
                assertError(
                    check,
                    ErrorCode.INVALID_CHECK,
                    "line 7: between has no property maxx. Did you mean max?"),
            check ->
                assertError(
                    check,
                    ErrorCode.UNKNOWN_FIELD,
                    "line 8: " + db.name() + ".orders has no column nots. Did you mean note?"),
            check ->
                assertError(
                    check,
                    ErrorCode.TYPE_MISMATCH,
                    "line 9: notNegative needs a number, but column note is string."),
            check ->
                assertError(
                    check,
                    ErrorCode.INVALID_EXPRESSION,
                    "line 10: Cannot read the expression [order_id >] at its end"),
            check ->
                assertError(
                    check,
                    ErrorCode.INVALID_CHECK,
                    "line 11: The list holds 'one', but order_id is bigint."),
            check -> assertError(check, ErrorCode.TYPE_MISMATCH, "line 12: 'x' is no bigint"),
            check ->
                assertError(
                    check,
                    ErrorCode.INVALID_CHECK,
                    "line 13: The pattern is no Java regular expression"),
            check -> assertThat(check.status()).isEqualTo(Status.PASSED),
            check ->
                assertError(
                    check,
                    ErrorCode.UNKNOWN_TABLE,
                    "line 15: Database "
                        + db.name()
                        + " has no table ordres. Did you mean orders?"));
  }

  private static void assertError(CheckResult check, ErrorCode code, String message) {
    assertThat(check.status()).isEqualTo(Status.ERROR);
    assertThat(check.problem().code()).isEqualTo(code);
    assertThat(check.message()).contains(message);
  }

  @Test
  void checkIsNeverDroppedForItsTablesName(TestDatabase other) {
    other.table("orders", "order_id bigint").row(1).create();
    Check bare = Check.notNull("orders", "order_id");

    assertError(
        hive.scan()
            .tables(db.name(), other.name())
            .checks(bare)
            .run()
            .tables()
            .get(0)
            .checks()
            .get(0),
        ErrorCode.AMBIGUOUS_TABLE,
        other.name() + ".orders");
    assertError(
        datastore
            .scan()
            .checks(Check.notNull(other.name() + ".orders", "order_id"))
            .run()
            .tables()
            .get(0)
            .checks()
            .get(0),
        ErrorCode.INVALID_CHECK,
        "outside the datastore");
    assertFails(datastore.scan()::run, ErrorCode.INVALID_SETTING, "nothing to scan");
  }

  @Test
  void checkThatCouldNeverFailIsAnError() {
    ScanResult scan =
        datastore.scan().checks(Check.rowCount("orders", 0, 5).where("order_id = 'x'")).run();

    assertThat(scan.tables().get(0).checks())
        .extracting(CheckResult::status)
        .containsExactly(Status.ERROR);
  }

  @Test
  void absurdThreadCountIsRefused() {
    assertFails(
        () -> HiveConnection.builder(db.metastore().uri()).threads(1 << 30),
        ErrorCode.INVALID_SETTING,
        "threads must be from 1 to 4096");
  }

  @Test
  void readerGivesTheRowsBeforeADamagedFile() throws IOException {
    Files.writeString(
        db.table("t", "id int").row(1).create().directory().resolve("zz"), "not Parquet");

    try (RecordReader rows = datastore.read("t").open()) {
      assertThat(rows.next().get("id")).isEqualTo(1);
      assertFails(rows::next, ErrorCode.CORRUPT_FILE, "zz");
    }
  }

  @Test
  void noRowsIsNoPass() {
    ScanResult scan =
        datastore
            .scan()
            .checks(
                Check.notNull("orders", "note"),
                Check.unique("orders", "note"),
                Check.rowCount("orders", 1, 5))
            .where("order_id = 2")
            .run();

    assertThat(scan.tables().get(0).checks())
        .extracting(CheckResult::status)
        .containsExactly(Status.UNASSERTED, Status.UNASSERTED, Status.FAILED);
  }

  @Test
  void unionIsReportedAsUnread() {
    db.table("odd", "id int, s struct<a:int,u:uniontype<int,string>>").create();
    TableProfile profile = datastore.profile().tables("odd").run().tables().get(0);

    assertThat(profile.fields()).extracting(FieldProfile::name).containsExactly("id", "s.a");
    assertThat(profile.unreadFields()).extracting(Field::name).containsExactly("s.u");
    assertError(
        datastore.scan().checks(Check.notNull("odd", "s.u")).run().tables().get(0).checks().get(0),
        ErrorCode.UNREAD_FIELD,
        "uniontype");
    assertFails(datastore.read("odd")::open, ErrorCode.UNREAD_FIELD, "uniontype");
  }

  @ParameterizedTest
  @CsvSource({"PARQUET, true", "PARQUET, false", "ORC, true", "ORC, false"})
  void damagedFileFailsItsTableAlone(TableFormat format, boolean truncated) throws IOException {
    Path file =
        db.table("broken", "id int")
            .storedAs(format)
            .rows(IntStream.range(0, 5000).mapToObj(i -> new Object[] {i * i}).toList())
            .create()
            .files()
            .get(0);
    byte[] bytes = Files.readAllBytes(file);
    if (!truncated) {
      Arrays.fill(bytes, 3, bytes.length / 2, (byte) 0xFF);
    }
    Files.write(file, truncated ? Arrays.copyOf(bytes, bytes.length / 2) : bytes);

    List<TableProfile> tables = datastore.profile().run().tables();

    assertThat(tables)
        .extracting(TableProfile::status)
        .containsExactly(TableStatus.ERROR, TableStatus.OK);
    assertThat(tables.get(0).problem().code()).isEqualTo(ErrorCode.CORRUPT_FILE);
    assertThat(tables.get(0).problem().message()).contains(file.toString());
    assertError(
        datastore
            .scan()
            .checks(Check.notNull("broken", "id"))
            .run()
            .tables()
            .get(0)
            .checks()
            .get(0),
        ErrorCode.CORRUPT_FILE,
        file.toString());
    try (RecordReader rows = datastore.read("broken").open()) {
      assertFails(rows::next, ErrorCode.CORRUPT_FILE, file.toString());
      assertFails(rows::next, ErrorCode.CORRUPT_FILE, file.toString());
    }
  }
}
