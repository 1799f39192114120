package dev.propolis.check;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckFilesTest {
  private static final String EXPORTED =
      """
      - rule_type: between
        container: shipments
        description: Parcels have a plausible weight
        fields: [weight_kg]
        filter: "kind = 'parcel'"
        coverage: 0.999
        properties: {min: 0, inclusive_min: false, max_value: 70}
        anomaly_message_field: null
        tags: [logistics]
        status: Active
        additional_metadata: {_qualytics_check_uid: weight}
      - {rule: notNull, container: shipments, fields: [id], status: Draft}
      """;

  private static final Check WEIGHT =
      Check.between("shipments", "weight_kg", 0, 70)
          .property("inclusive_min", false)
          .where("kind = 'parcel'")
          .withCoverage(0.999)
          .withId("weight");

  @Test
  void yamlGivesTheSameCheckAsJava() {
    assertThat(CheckFiles.parse(EXPORTED)).containsExactly(WEIGHT);
  }

  @Test
  void fileAsWindowsSavesItMeansTheSame(@TempDir Path folder) throws IOException {
    String typed = "\uFEFF" + EXPORTED.replace("rule_type", "Rule_Type").replace("\n", "\r\n\r\n");
    Files.writeString(folder.resolve("a.yaml"), typed);
    Files.writeString(
        Files.createDirectory(folder.resolve("more")).resolve("b.YML"), typed, UTF_16LE);
    Files.writeString(folder.resolve("notes.txt"), "not a check");

    assertThat(CheckFiles.read(folder)).containsExactly(WEIGHT, WEIGHT);
  }

  @Test
  void valuesStayAsTyped() {
    Check check =
        CheckFiles.parse(
                "{rule: expectedValues, container: t, fields: code, properties: {list: [NO, 007, 1.10, 'null']}}")
            .get(0);

    assertThat(check.properties())
        .containsExactly(entry("list", List.of("NO", "007", "1.10", "null")));
    assertThat(check.id()).isEqualTo("t__expectedvalues__code");
  }

  @Test
  void anchorsMergesAndSeveralDocumentsWork() {
    String yaml =
        """
        - &first {rule: notNull, container: t, fields: [a]}
        - {<<: *first, fields: [b]}
        ---
        rule: unique
        container: t
        fields: [a]
        """;

    assertThat(CheckFiles.parse(yaml))
        .containsExactly(Check.notNull("t", "a"), Check.notNull("t", "b"), Check.unique("t", "a"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rule: unique;container: t;feilds: [a] | line 3: A check has no key feilds. Did you mean fields?
          rule: minValue;container: t;value: 1 | line 3: A check has no key value. Put it under properties.
          rule: unique;fields: [a] | line 1: This check needs a container.
          rule: unique;container: t;rule: notNull | line 3: The key rule_type is given twice.
          rule: unique;container: t;coverage: 99 | line 3: Coverage is a share from 0 to 1
          rule: unique;container: t;status: Actve | line 3: There is no status Actve. Did you mean active?
          - just text | line 1: Expected keys with values
          """)
  void mistakeNamesItsLine(String lines, String message) {
    assertThat(CheckFiles.parse(lines.replace(';', '\n')).get(0).mistakes())
        .singleElement()
        .asString()
        .contains(message);
  }

  @Test
  void everyMalformedFileIsNamed(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.yaml"), "rule: unique\nfields: [a");
    Files.writeString(folder.resolve("b.yaml"), "rule: 'unique");
    assertThatThrownBy(() -> CheckFiles.read(folder))
        .hasMessageContainingAll("a.yaml, line 2: This is not valid YAML", "b.yaml, line 1");
  }

  @Test
  void absurdNestingIsRefused() {
    assertThatThrownBy(() -> CheckFiles.parse("- ".repeat(50_000) + "x"))
        .hasMessageContaining("nested too deeply");
  }
}
