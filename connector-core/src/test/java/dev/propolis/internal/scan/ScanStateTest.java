package dev.propolis.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.batch.Batch;
import dev.propolis.batch.FlatColumn;
import dev.propolis.check.Check;
import dev.propolis.format.ColumnMatching;
import dev.propolis.internal.catalog.Classifier;
import dev.propolis.internal.catalog.LocationPolicy;
import dev.propolis.internal.catalog.Metastore;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.rules.BuiltInRules;
import dev.propolis.internal.source.ReadSettings;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.internal.thrift.ThriftCatalog;
import dev.propolis.result.CheckResult;
import dev.propolis.storage.LocalStorage;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.type.HiveType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(MetastoreExtension.class)
class ScanStateTest {
  private static final int SPLITS = 4;
  private static final int ROWS = 100;

  private static Metastore catalog;
  private static Workers workers;
  private static Table table;
  private static List<BoundCheck> checks;

  @BeforeAll
  static void bindChecks(TestDatabase db) {
    db.table("t", "n int, s string").create();
    catalog = ThriftCatalog.open(db.metastore().uri(), Duration.ofMinutes(1), null);
    workers = new Workers(2, 1 << 20);
    table =
        new Warehouse(
                catalog,
                new Classifier(new LocationPolicy(true, List.of(), null)),
                new LocalStorage(List.of()),
                new ReadSettings(ColumnMatching.BY_POSITION, ZoneOffset.UTC, true),
                workers.waiting(),
                workers.fetching())
            .table(db.name(), "t");
    checks =
        Stream.of(
                Check.maxValue("t", "n", 89),
                Check.unique("t", "n"),
                Check.rowCount("t", 0, 10).where("n < 5"),
                Check.matchesPattern("t", "s", "^(a|b)*$"))
            .map(
                check ->
                    new BoundCheck(check.id(), check, new Rules(BuiltInRules.ALL), table.schema()))
            .toList();
  }

  @AfterAll
  static void close() {
    workers.close();
    catalog.close();
  }

  @Test
  void storedStatesMergeToTheSameFindings() throws IOException {
    ScanState direct = empty();
    ScanState stored = empty();
    for (int i = 0; i < SPLITS; i++) {
      direct.merge(split(i));
      stored.merge(read(bytes(split(i))));
      stored = read(bytes(stored));
    }

    List<Finding> findings = stored.findings();
    assertThat(findings)
        .usingRecursiveFieldByFieldElementComparatorOnFields("result", "positions")
        .isEqualTo(direct.findings());
    assertThat(findings)
        .extracting(finding -> finding.result().failedCount())
        .containsExactly(220L, 180L, 0L, 0L);
    assertThat(findings)
        .extracting(finding -> finding.result().status())
        .containsExactly(
            CheckResult.Status.FAILED,
            CheckResult.Status.FAILED,
            CheckResult.Status.PASSED,
            CheckResult.Status.ERROR);
  }

  /** The check's own version comes first, and after its count and a flag, that of its state. */
  @ParameterizedTest
  @CsvSource({"0, 0", "0, 10", "1, 10", "2, 10", "3, 0"})
  void anotherVersionIsRefused(int check, int offset) throws IOException {
    List<BoundCheck> only = List.of(checks.get(check));
    byte[] bytes = bytes(empty(only));
    bytes[offset] = 99;

    assertThatThrownBy(
            () -> empty(only).readFrom(new DataInputStream(new ByteArrayInputStream(bytes))))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("version 99");
  }

  /** The numbers count up to 309 and start again. The third split's text defeats the pattern. */
  private static ScanState split(int index) {
    List<Integer> numbers =
        IntStream.range(index * ROWS, (index + 1) * ROWS).mapToObj(row -> row % 310).toList();
    List<String> texts = new ArrayList<>(Collections.nCopies(ROWS, "ab"));
    texts.set(0, "ab".repeat(index == 2 ? 500_000 : 1));
    ScanState state = empty();
    state.add(
        new Batch.Layout(table.schema().fields())
            .batch(
                (long) index * ROWS,
                ROWS,
                FlatColumn.of(HiveType.INT, numbers),
                FlatColumn.of(HiveType.STRING, texts)));
    state.finish();
    return state;
  }

  private static ScanState empty() {
    return empty(checks);
  }

  /** Each state has evaluators of its own, as it would in another process. */
  private static ScanState empty(List<BoundCheck> bound) {
    return new ScanState(
        bound.stream()
            .<Evaluator<?>>map(check -> Evaluator.of(check, workers, workers.memory().lease()))
            .toList());
  }

  private static byte[] bytes(ScanState state) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    state.writeTo(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  private static ScanState read(byte[] bytes) throws IOException {
    ScanState state = empty();
    state.readFrom(new DataInputStream(new ByteArrayInputStream(bytes)));
    return state;
  }
}
