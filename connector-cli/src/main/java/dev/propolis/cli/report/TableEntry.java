package dev.propolis.cli.report;

import dev.propolis.result.CheckResult;
import dev.propolis.result.Container;
import dev.propolis.result.DeclinedTable;
import dev.propolis.result.Route;
import dev.propolis.result.Severity;
import dev.propolis.result.TableResult;
import dev.propolis.result.TableSummary;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the page is told of one table. */
record TableEntry(Standing standing, TableSummary table, Trend trend) {
  PageObject toPage(Detail detail) {
    PageObject entry =
        new PageObject()
            .with("connection", table.connection())
            .with("database", table.database())
            .with("name", table.name())
            .with("health", standing.health())
            .with("score", standing.score())
            .with("shortened", detail != Detail.FULL)
            .with("time", table.time().equals(Instant.EPOCH) ? null : table.time())
            .with("partial", Health.isPartial(table))
            .with("rows", table.profile() != null ? (Long) table.profile().rowCount() : null)
            .with("problem", table.problem() == null ? null : table.problem().message())
            .with("trend", trend.latest(detail.days))
            .withFirst("warnings", warnings(), detail.findings, PageObject::text)
            .withFirst("losses", Loss.of(table.score()), detail.findings, Loss::toPage);
    addDescription(entry);
    addChecks(entry, detail);
    Anomalies.addTo(entry, table.anomalies(), detail);
    new Fields(table, comments()).addTo(entry, detail);
    return entry;
  }

  private Map<String, String> comments() {
    return table.container() != null
        ? table.container().comments()
        : table.declined() != null ? table.declined().comments() : Map.of();
  }

  private List<String> warnings() {
    return Stream.<TableResult>concat(
            Stream.ofNullable(table.profile()), Stream.ofNullable(table.scan()))
        .flatMap(result -> result.warnings().stream())
        .distinct()
        .toList();
  }

  private void addDescription(PageObject entry) {
    entry.with("comment", comments().get(""));
    Container container = table.container();
    if (container != null) {
      entry
          .with("format", container.format())
          .with(
              "partitions", container.partitionKeys().isEmpty() ? null : container.partitionCount())
          .with("throughServer", container.route() == Route.HIVESERVER2);
    }
    DeclinedTable declined = table.declined();
    if (declined != null) {
      entry
          .with("reason", declined.reason())
          .with("problem", declined.message())
          .with("advice", declined.advice());
    }
  }

  private void addChecks(PageObject entry, Detail detail) {
    List<CheckResult> checks = table.scan() == null ? List.of() : table.scan().checks();
    List<CheckResult> passed =
        checks.stream().filter(check -> check.status() == CheckResult.Status.PASSED).toList();
    List<CheckResult> others =
        checks.stream()
            .filter(check -> check.status() != CheckResult.Status.PASSED)
            .sorted(Comparator.comparing(check -> !Health.failsTheRun(check)))
            .toList();
    entry
        .withFirst("notPassed", others, detail.findings, TableEntry::check)
        .withFirst(
            "passed", passed, detail == Detail.FULL ? detail.findings : 0, TableEntry::check);
  }

  private static PageObject check(CheckResult check) {
    return new PageObject()
        .with("id", check.id())
        .with("status", check.status())
        .with("warn", check.severity() == Severity.WARN)
        .with("message", check.message());
  }
}
