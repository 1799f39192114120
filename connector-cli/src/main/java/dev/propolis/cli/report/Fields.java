package dev.propolis.cli.report;

import static java.util.stream.Collectors.joining;

import dev.propolis.result.FieldProfile;
import dev.propolis.result.TableSummary;
import dev.propolis.type.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the page is told of a table's fields. */
final class Fields {
  private static final int MAX_BARS = 50;
  private static final int MAX_TOP_VALUES = 10;
  private static final int MAX_PATTERNS = 5;

  private final Map<String, String> comments;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, FieldProfile> profiles = new HashMap<>();
  private final Map<String, Double> scores = new HashMap<>();

  Fields(TableSummary table, Map<String, String> comments) {
    this.comments = comments;
    if (table.profile() != null) {
      for (FieldProfile profile : table.profile().fields()) {
        fields.put(profile.name(), new Field(profile.name(), profile.type()));
        profiles.put(profile.name(), profile);
      }
    }
    table.fields().forEach(field -> fields.putIfAbsent(field.name(), field));
    if (table.score() != null) {
      table.score().fields().forEach(field -> scores.put(field.name(), field.score()));
    }
  }

  void addTo(PageObject table, Detail detail) {
    table.withFirst(
        "fields", List.copyOf(fields.values()), detail.fields, field -> field(field, detail));
  }

  private PageObject field(Field field, Detail detail) {
    PageObject entry =
        new PageObject()
            .with("name", field.name())
            .with("type", field.type().toString())
            .with("comment", comments.get(field.name()))
            .with("score", scores.get(field.name()));
    FieldProfile profile = profiles.get(field.name());
    if (profile != null) {
      addOutline(entry, profile);
      if (detail == Detail.FULL) {
        addFigures(entry, profile);
      }
    }
    return entry;
  }

  private static void addOutline(PageObject entry, FieldProfile field) {
    entry
        .with("label", field.label())
        .with("masked", field.masked())
        .with("nulls", field.nullCount())
        .with("distinct", field.distinctCount())
        .with("estimated", !field.distinctIsExact())
        .with("min", PageObject.value(field.min()))
        .with("max", PageObject.value(field.max()))
        .with("shape", field.histogram().isEmpty() ? null : shape(field.histogram()));
  }

  private static void addFigures(PageObject entry, FieldProfile field) {
    entry
        .with("mean", field.mean())
        .with("stdDev", field.stdDev())
        .with("median", PageObject.value(field.median()))
        .with("minLength", field.minLength())
        .with("maxLength", field.maxLength())
        .with("nans", field.nanCount() > 0 ? field.nanCount() : null)
        .with("infinite", field.infiniteCount() > 0 ? field.infiniteCount() : null)
        .withFirst(
            "bars", field.histogram(), MAX_BARS, bar -> Arrays.asList(range(bar), bar.count()))
        .withFirst(
            "top",
            field.topValues(),
            MAX_TOP_VALUES,
            top -> Arrays.asList(PageObject.value(top.value(), top.truncated()), top.count()))
        .withFirst(
            "patterns",
            field.patterns(),
            MAX_PATTERNS,
            form -> Arrays.asList(PageObject.value(form.pattern()), form.share()));
  }

  private static @Nullable String range(FieldProfile.Bucket bar) {
    String start = PageObject.value(bar.value());
    return bar.upper() == null ? start : start + " to " + PageObject.value(bar.upper());
  }

  /** A histogram in little room: a digit for the height of each bar, which is 0 only if empty. */
  private static String shape(List<FieldProfile.Bucket> bars) {
    double highest =
        (double) Math.max(1, bars.stream().mapToLong(FieldProfile.Bucket::count).max().orElse(0));
    return bars.stream()
        .limit(MAX_BARS)
        .map(bar -> String.valueOf((int) Math.ceil(9 * (double) bar.count() / highest)))
        .collect(joining());
  }
}
