package dev.propolis.cli.report;

import dev.propolis.result.Anomaly;
import dev.propolis.result.Severity;
import dev.propolis.result.TrackedAnomaly;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the page is told of a table's anomalies and their rows. */
final class Anomalies {
  private static final int CHECKS_NAMED = 10;
  private static final int MAX_COLUMNS = 40;

  /** The most urgent first. */
  enum Stage {
    NEW,
    ONGOING,
    ACKNOWLEDGED,
    RESOLVED;

    static Stage of(TrackedAnomaly anomaly) {
      return switch (anomaly.state()) {
        case RESOLVED -> RESOLVED;
        case NEW -> anomaly.acknowledged() ? ACKNOWLEDGED : NEW;
        case ONGOING -> anomaly.acknowledged() ? ACKNOWLEDGED : ONGOING;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private Anomalies() {}

  static void addTo(PageObject table, List<TrackedAnomaly> anomalies, Detail detail) {
    List<TrackedAnomaly> urgentFirst =
        anomalies.stream()
            .sorted(
                Comparator.comparing(Stage::of)
                    .thenComparing(tracked -> tracked.anomaly().severity() == Severity.WARN)
                    .thenComparingLong(tracked -> -tracked.anomaly().failedCount()))
            .toList();
    table.withFirst("anomalies", urgentFirst, detail.findings, tracked -> anomaly(tracked, detail));
  }

  private static PageObject anomaly(TrackedAnomaly tracked, Detail detail) {
    Anomaly anomaly = tracked.anomaly();
    List<Anomaly.SourceRecord> rows =
        anomaly.records().stream().limit(detail.rowsOfAnomaly).toList();
    List<String> columns =
        rows.stream().flatMap(row -> row.values().keySet().stream()).distinct().toList();
    return new PageObject()
        .with("key", tracked.key())
        .with("stage", Stage.of(tracked))
        .with("warn", anomaly.severity() == Severity.WARN)
        .with("message", anomaly.message())
        .with("failed", anomaly.failedCount())
        .with("firstSeen", tracked.firstSeen())
        .with("lastSeen", tracked.lastSeen())
        .withFirst("checks", anomaly.checkIds(), CHECKS_NAMED, PageObject::text)
        .withFirst("columns", columns, MAX_COLUMNS, PageObject::text)
        .with("rows", rows.stream().map(row -> row(row, columns)).toList());
  }

  private static PageObject row(Anomaly.SourceRecord row, List<String> columns) {
    String file = row.file();
    return new PageObject()
        .with("partition", row.partition())
        .with("file", file == null ? null : file.substring(file.lastIndexOf('/') + 1))
        .with("row", row.row())
        .with("change", row.change())
        .with(
            "values",
            columns.stream().limit(MAX_COLUMNS).map(column -> cell(row, column)).toList());
  }

  private static @Nullable String cell(Anomaly.SourceRecord row, String column) {
    return row.values().containsKey(column)
        ? PageObject.value(row.values().get(column), row.truncatedFields().contains(column))
        : "";
  }
}
