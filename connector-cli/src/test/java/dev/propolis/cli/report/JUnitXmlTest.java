package dev.propolis.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.result.CheckResult;
import dev.propolis.result.CheckResult.Status;
import dev.propolis.result.Route;
import dev.propolis.result.ScanResult;
import dev.propolis.result.Severity;
import dev.propolis.result.TableScan;
import dev.propolis.result.TableStatus;
import dev.propolis.result.TableSummary;
import dev.propolis.store.TableKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class JUnitXmlTest {
  @TempDir Path directory;
  private Document xml;

  @Test
  void hasASuiteForEachTableAndACaseForEachCheck() throws Exception {
    write(
        table(
            "orders",
            null,
            check("a", Status.PASSED, Severity.ERROR, "fine"),
            check("b", Status.FAILED, Severity.ERROR, "3 rows fail"),
            check("c", Status.UNASSERTED, Severity.ERROR, "no rows")),
        table("stock", null, check("d", Status.ERROR, Severity.ERROR, "no such field")));
    assertThat(counts("/testsuites")).isEqualTo("4 2 1 0");
    assertThat(counts("//testsuite[@name='sales.orders']")).isEqualTo("3 2 0 0");
    assertThat(at("count(//testcase[@name='a']/*)")).isEqualTo("0");
    assertThat(at("//testcase[@name='b']/failure/@message")).isEqualTo("3 rows fail");
    assertThat(at("//testcase[@name='c']/failure/@type")).isEqualTo("unasserted");
    assertThat(at("//testcase[@classname='sales.stock']/error")).isEqualTo("no such field");
  }

  @Test
  void warningFailsNoBuildUnlessItCouldNotBeEvaluated() throws Exception {
    write(
        table(
            "orders",
            null,
            check("a", Status.FAILED, Severity.WARN, "3 rows fail"),
            check("b", Status.UNASSERTED, Severity.WARN, "no rows"),
            check("c", Status.ERROR, Severity.WARN, "no such field")));
    assertThat(counts("/testsuites")).isEqualTo("3 0 1 2");
    assertThat(at("//testcase[@name='a']/skipped/@message")).isEqualTo("Warning: 3 rows fail");
  }

  @Test
  void tableThatWasNotReadIsAnErrorEvenWithoutChecks() throws Exception {
    write(table("orders", new Problem(ErrorCode.ACCESS_DENIED, null, "denied")));
    assertThat(counts("/testsuites")).isEqualTo("1 0 1 0");
    assertThat(at("//error/@type")).isEqualTo("ACCESS_DENIED");
  }

  @Test
  void isValidWhateverTheTextHolds() throws Exception {
    String allowed = "<a b=\"c\">&amp;]]>\t\r\n\uD83D\uDC1D";
    String text = allowed + "\0\u001b\uD800-\uDC00\uFFFF";
    write(table(text, null, check(text, Status.FAILED, Severity.ERROR, text)));
    assertThat(List.of(at("//failure"), at("//failure/@message"), at("//testcase/@name")))
        .containsOnly(allowed + "\uFFFD\uFFFD\uFFFD-\uFFFD\uFFFD");
  }

  @Test
  void holdsNoValuesOfRowsOrGroups() throws IOException {
    TableSummary table = MadeUpTable.of(new TableKey("c", "sales", "orders"), 1, 1, "secret");
    CheckResult grouped =
        new CheckResult(
            "a",
            "rowCount",
            List.of(),
            Status.FAILED,
            Severity.ERROR,
            1,
            1,
            "1 group fails",
            null,
            List.of(new CheckResult.Group(Map.of("city", "secret"), 1, 1, "secret")),
            Map.of());
    Path file = directory.resolve("junit.xml");
    JUnitXml.write(
        new ScanResult(
            List.of(table("orders", null, grouped)), List.of(table.anomalies().get(0).anomaly())),
        file);
    assertThat(file).content(UTF_8).contains("1 group fails").doesNotContain("secret");
  }

  private void write(TableScan... tables) throws Exception {
    Path file = directory.resolve("not-yet-there/junit.xml");
    JUnitXml.write(new ScanResult(List.of(tables), List.of()), file);
    xml = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(file.toFile());
  }

  private String at(String path) throws XPathExpressionException {
    return XPathFactory.newDefaultInstance().newXPath().evaluate(path, xml);
  }

  private String counts(String element) throws XPathExpressionException {
    return at(
        "concat(%1$s/@tests, ' ', %1$s/@failures, ' ', %1$s/@errors, ' ', %1$s/@skipped)"
            .formatted(element));
  }

  private static TableScan table(String name, Problem problem, CheckResult... checks) {
    return new TableScan(
        "sales",
        name,
        Route.NATIVE,
        problem == null ? TableStatus.OK : TableStatus.ERROR,
        problem,
        false,
        0,
        0,
        0,
        List.of(checks),
        List.of());
  }

  private static CheckResult check(String id, Status status, Severity severity, String message) {
    return new CheckResult(
        id, "notNull", List.of(), status, severity, 0, 0, message, null, List.of(), Map.of());
  }
}
