package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.result.Anomaly;
import dev.propolis.result.Plan;
import dev.propolis.result.Severity;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a scan does around its rules: patterns, references, mistakes, anomalies and listeners. */
@ExtendWith(MetastoreExtension.class)
class ScanOptionsTest {
  private static TestDatabase db;
  private static Recording recording;
  private static Scan scan;

  @BeforeAll
  static void createTables(TestDatabase database) {
    db = database;
    db.table("fact_a", "order_id int, shop_id string, total int")
        .row(1, null, 5)
        .row(-2, "x", 6)
        .create();
    db.table("fact_b", "amount int")
        .partitionedBy("day string")
        .row(7, "20260228")
        .row(7, "20260301")
        .row(7, "20260301")
        .create();
    db.table("many", "n int")
        .rows(IntStream.range(0, 100).mapToObj(n -> new Object[] {n}).toList())
        .create();
    recording = new Recording(db);
    scan = recording.hive.datastore(db.name()).scan();
  }

  @AfterAll
  static void close() {
    recording.close();
  }

  private static List<String> verdicts(Scan scan) {
    return scan.run().tables().stream()
        .flatMap(table -> table.checks().stream())
        .map(check ->
            check.id().replace(db.name() + ".", "")
                + " "
                + (check.problem() == null ? check.status() : check.problem().code()))
        .toList();
  }

  @Test
  void patternsNameTablesAndTheFieldsThatSuit() {
    assertThat(
            verdicts(
                scan.checks(
                    Check.notNull("fact_*", "*_ID"),
                    Check.notNegative("fact_?", "*").withId("sign"),
                    Check.unique("fact_a", "*_id"))))
        .containsExactly(
            "fact_a__notnull__order_id passed",
            "fact_a__notnull__shop_id failed",
            "sign__order_id failed",
            "sign__total passed",
            "fact_a__unique__order_id__shop_id passed",
            "sign__amount passed");
  }

  @Test
  void patternThatFitsNothingIsAnError() {
    assertThat(
            verdicts(
                scan.checks(
                    Check.notNull("dim_*", "id"),
                    Check.notNull("fact_a", "x*"),
                    Check.notNegative("fact_*", "shop_*"))))
        .containsExactly(
            "dim_*__notnull__id UNKNOWN_TABLE",
            "fact_a__notnull__x* UNKNOWN_FIELD",
            "fact_*__notnegative__shop_* UNKNOWN_FIELD");
  }

  @Test
  void standInsOfAnyClassCountAsNull() {
    Check total = Check.notNull("fact_a", "total");

    assertThat(
            verdicts(
                scan.checks(
                    total.withMissingValues("N/A", 7).withId("absent"),
                    total.withMissingValues("N/A", 5).withId("present"),
                    Check.notNegative("fact_a", "order_id").withMissingValues(-2L).withId("sign"))))
        .containsExactly("absent passed", "present failed", "sign passed");
  }

  @Test
  void referencesMayLieInAnotherDatabaseOrConnection() {
    TestDatabase other = db.metastore().createDatabase();
    other.table("keys", "id bigint").row(1).create();
    Check check = Check.existsIn("fact_a", "order_id", "keys", "id");
    Scan across;
    try (HiveConnection second =
        HiveConnection.builder(db.metastore().uri()).allowLocalFiles().open()) {
      across =
          scan.reference("CRM", second.datastore(other.name()))
              .checks(
                  check.property("ref_datastore_name", "crm").withId("far"),
                  check.property("ref_datastore_name", other.name()).withId("near"),
                  check.withId("own"));
      assertThat(verdicts(across))
          .containsExactly("far failed", "near failed", "own UNKNOWN_TABLE");
      assertThat(across.explain().tables())
          .extracting(Plan.TablePlan::name, Plan.TablePlan::referencedBy)
          .containsExactly(tuple("fact_a", null), tuple("keys", "far"), tuple("keys", "near"));
    }
    assertThat(verdicts(across))
        .containsExactly("far REFERENCE_FAILED", "near failed", "own UNKNOWN_TABLE");
  }

  @Test
  void everyMistakeIsListedWithItsLineBeforeAnyFileIsTouched() {
    Scan wrong =
        scan.checks(
            CheckFiles.parse(
                """
                - rule: between
                  container: fact_a
                  fields: [totl]
                  filter: frobnicate(total) > 1
                  severity: fatal
                - {rule: notNull, container: fact_a, feilds: [total], coverage: 99}
                - {rule: isAddress, container: fact_a, fields: [shop_id], properties: {required_labels: [road]}}
                - {rule: entityResolution, container: fact_a, properties: {target_fields: [{field_name: shop_id}]}}
                - {rule: notNull, fields: [total]}
                - {rule: notNull, container: fact_c, fields: [total]}
                - {rule: notNull, container: fact_a, fields: [total]}
                """));
    recording.listed.clear();
    assertThat(wrong.validate())
        .map(mistake ->
            mistake.problem().code()
                + " "
                + mistake.problem().message().replaceFirst("checks, line (\\d+).*", "$1"))
        .containsExactlyInAnyOrder(
            "UNKNOWN_FIELD 3",
            "INVALID_EXPRESSION 4",
            "INVALID_CHECK 5",
            "INVALID_CHECK 6",
            "INVALID_CHECK 6",
            "INVALID_CHECK 6",
            "UNSUPPORTED_RULE 7",
            "UNSUPPORTED_RULE 8",
            "INVALID_CHECK 9",
            "UNKNOWN_TABLE 10");
    assertThat(recording.listed).isEmpty();
    assertThat(verdicts(wrong))
        .hasSize(7)
        .filteredOn(verdict -> verdict.endsWith("passed"))
        .containsExactly("fact_a__notnull__total passed");
  }

  @Test
  void failedSchemaStopsTheTablesOtherChecks() {
    assertThat(
            verdicts(
                scan.checks(
                    Check.notNull("fact_a", "total").withId("rows"),
                    Check.of("expectedSchema", "fact_a")
                        .property("list", List.of("gone"))
                        .withId("schema"))))
        .containsExactly("rows UNEXPECTED_SCHEMA", "schema failed");
  }

  @Test
  void datesInFiltersFollowTheDayOfTheRun() {
    Scan yesterday =
        scan.checks(
            Check.rowCount("fact_b", 1, 1).where("day = '{{yesterday:yyyyMMdd}}'").withId("one"));
    assertThat(verdicts(yesterday.asOf(LocalDate.of(2026, 3, 1)))).containsExactly("one passed");
    assertThat(verdicts(yesterday.asOf(LocalDate.of(2026, 3, 2)))).containsExactly("one failed");
  }

  @Test
  void narrowedScanStillRefusesAPatternThatFitsNothing() {
    assertThat(
            verdicts(
                scan.tables("fact_*")
                    .checks(
                        Check.notNull("fct*", "id"),
                        Check.notNull("man*", "n"),
                        Check.notNull("fact*", "*_idd"))))
        .containsExactly("fct*__notnull__id UNKNOWN_TABLE", "fact*__notnull__*_idd UNKNOWN_FIELD");
  }

  @Test
  void propertiesTakeVariablesAndListsMustLookLikeLists() {
    Check listed =
        Check.of("notInValues", "fact_a", "shop_id")
            .property("list", List.of("{{shop}}"))
            .withId("listed");
    assertThat(verdicts(scan.checks(listed).variable("shop", "x")))
        .containsExactly("listed failed");
    assertThat(
            verdicts(
                scan.checks(
                    listed,
                    Check.notNull("fact_a", "shop_id")
                        .property("missing_values", "N/A, x")
                        .withId("comma"))))
        .containsExactly("listed INVALID_EXPRESSION", "comma INVALID_CHECK");
  }

  @Test
  void rowsAfterTheThresholdAreRolledUp() {
    List<Anomaly> anomalies =
        scan.checks(Check.maxValue("many", "n", 9).withSeverity(Severity.WARN))
            .rollUpAfter(3)
            .sourceRecords(25)
            .run()
            .anomalies();
    assertThat(anomalies)
        .extracting(
            Anomaly::failedCount,
            anomaly -> anomaly.records().size(),
            anomaly -> anomaly.records().get(0).row())
        .containsExactly(
            tuple(1L, 1, 10L), tuple(1L, 1, 11L), tuple(1L, 1, 12L), tuple(87L, 25, 13L));
    assertThat(anomalies).extracting(Anomaly::severity).containsOnly(Severity.WARN);
  }

  /** The number is from sha256sum, by the recipe in the docs. */
  @Test
  void identicalRowsShareAFingerprintAndKeysOutliveCounts() {
    List<Anomaly> rows =
        scan.checks(Check.maxValue("fact_b", "amount", 0).withId("c")).run().anomalies();
    assertThat(rows.get(1).fingerprint())
        .isEqualTo(rows.get(2).fingerprint())
        .isEqualTo(0x929d82bea06b0288L)
        .isNotEqualTo(rows.get(0).fingerprint());
    assertThat(rows).extracting(Anomaly::id).doesNotHaveDuplicates();
    Scan shape = scan.checks(Check.maxValue("many", "n", 9).withCoverage(0.9));
    Anomaly before = shape.where("n < 50").run().anomalies().get(0);
    Anomaly after = shape.run().anomalies().get(0);
    assertThat(after.key()).isEqualTo(before.key());
    assertThat(after.fingerprint()).isNotEqualTo(before.fingerprint());
  }

  @Test
  void listenerHearsOfEachTableBeforeTheNextIsRead() {
    List<String> heard = new ArrayList<>();
    recording.listed.clear();
    scan.checks(Check.rowCount("fact_*", 3, 3))
        .onTable(result ->
            heard.add(
                result.tables().get(0).name()
                    + " "
                    + result.anomalies().size()
                    + " "
                    + recording.listed.stream().anyMatch(place -> place.contains("fact_b"))))
        .run();
    assertThat(heard).containsExactly("fact_a 1 false", "fact_b 0 true");
  }
}
