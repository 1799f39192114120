package dev.propolis.internal.rules;

import static java.util.stream.Collectors.joining;

import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.scan.CheckView;
import dev.propolis.internal.scan.Claim;
import dev.propolis.internal.scan.Judgement;
import dev.propolis.internal.scan.Reference;
import dev.propolis.internal.scan.RuleType;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.Anomaly;
import dev.propolis.result.CheckResult;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two tables hold the same rows, each as often. */
final class DataDiff {
  private static final String PROPERTIES =
      "id_field_names passthrough_field_names " + Tolerance.PROPERTIES + " " + KeyRules.REFERENCE;

  static final List<RuleType> ALL =
      List.of(
          RuleType.of(
                  "dataDiff",
                  PROPERTIES + " diff_change_types",
                  check -> new DataDiff(check).claim())
              .together(),
          RuleType.of("isReplicaOf", PROPERTIES, check -> new DataDiff(check).claim()).together());

  private final CheckView check;
  private final List<Field> fields;
  private final Reference.Reading<KeyExchange> reading;
  private final RowKey ours;
  private final RowKey theirs;
  private final List<Change> reported;
  private final RowMatcher matcher;

  enum Change {
    REMOVED,
    CHANGED,
    ADDED;

    Anomaly.SourceRecord label(Anomaly.SourceRecord row) {
      return new Anomaly.SourceRecord(
          row.partition(), row.file(), row.row(), row.values(), row.truncatedFields(), toString());
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private DataDiff(CheckView check) {
    this.check = check;
    List<Field> ids = check.fieldsIn("id_field_names", check.schema()).stream().distinct().toList();
    List<Field> shownOnly = check.fieldsIn("passthrough_field_names", check.schema());
    this.fields =
        Stream.concat(
                ids.stream(),
                check.fieldsOrAll().stream().filter(field -> !shownOnly.contains(field)))
            .distinct()
            .toList();
    if (fields.isEmpty()
        || !(check.has("ref_container_name")
            || check.has("ref_container_id")
            || check.has("ref_datastore_name"))) {
      throw check.invalid(
          "properties",
          check.rule() + " needs the property ref_container_name, and a column to compare.");
    }
    Reference reference = check.reference();
    List<Field> others =
        check.at(
            "fields",
            () ->
                fields.stream()
                    .map(field -> reference.schema().readableField(field.name()))
                    .toList());

    Tolerance tolerance = Tolerance.of(check);
    List<List<RowKey>> sides = CommonTypes.keys(check, "fields", fields, others);
    sides.forEach(side ->
        side.replaceAll(key ->
            key.types().get(0).isText() && tolerance.ignoresWhitespace() ? squeezed(key) : key));
    int deciding = ids.isEmpty() ? fields.size() : ids.size();
    this.ours = RowKey.join(sides.get(0), deciding);
    this.theirs = RowKey.join(sides.get(1), deciding);
    this.reading = check.reading(reference, others, () -> new KeyExchange(theirs, check.scratch()));
    List<HiveType> types = RowKey.join(sides.get(0), fields.size()).types();
    if (ids.isEmpty()
        && types.stream().anyMatch(type -> !type.isText() && tolerance.loosens(type))) {
      throw check.invalid(
          "properties",
          "A numeric or duration comparator needs id_field_names, to tell which rows to compare.");
    }
    List<String> names = Stream.of(Change.values()).map(Change::toString).toList();
    List<String> chosen =
        check.items("diff_change_types").stream()
            .map(name -> check.choose("diff_change_types", name, names))
            .toList();
    this.reported =
        Stream.of(Change.values())
            .filter(change -> chosen.isEmpty() || chosen.contains(change.toString()))
            .toList();
    if (ids.isEmpty() && reported.equals(List.of(Change.CHANGED))) {
      throw check.invalid("diff_change_types", "No row is ever changed without id_field_names.");
    }
    this.matcher =
        new RowMatcher(
            ours.types(),
            List.copyOf(types.subList(deciding, types.size())),
            tolerance,
            check.settings().sourceRecords());
  }

  private static RowKey squeezed(RowKey text) {
    UnaryOperator<FlatColumn> squeeze =
        values -> {
          List<@Nullable String> texts = new ArrayList<>();
          IntStream.range(0, values.size())
              .forEach(row ->
                  texts.add(
                      values.isNull(row) ? null : Tolerance.squeezed((String) values.value(row))));
          return FlatColumn.of(HiveType.STRING, texts);
        };
    return new RowKey(
        text.fields(),
        text.types(),
        batch -> List.of(((ScalarColumn) text.values().apply(batch).get(0)).map(squeeze)));
  }

  private Claim claim() {
    return Claim.of(
        Claim.Kind.DIFFERENCE,
        fields,
        "",
        () -> {
          Reference.Read<KeyExchange> reference = reading.read();
          return new Claim.Evaluation<KeyExchange>(
              () -> new KeyExchange(ours, check.scratch()), rows -> judge(rows, reference));
        });
  }

  private Judgement judge(KeyExchange rows, Reference.Read<KeyExchange> reference) {
    if (rows.isEmpty() && reference.rowCount() == 0) {
      return Judgement.unasserted("Neither table had a row to judge.");
    }
    RowMatcher.Differences found = KeyExchange.reduce(List.of(rows, reference.state()), matcher);
    long count = reported.stream().mapToLong(change -> found.of(change).count()).sum();
    List<List<Anomaly.SourceRecord>> examples =
        reported.stream()
            .map(change ->
                (change == Change.ADDED
                        ? reference.samples().show(found.of(change), theirs, reading.filter())
                        : check.show(found.of(change), ours))
                    .stream().map(row -> change.label(row)).toList())
            .toList();
    // In turns, so that each kind of change is shown.
    List<Anomaly.SourceRecord> shown =
        IntStream.range(0, check.settings().sourceRecords())
            .boxed()
            .flatMap(
                i -> examples.stream().filter(some -> i < some.size()).map(some -> some.get(i)))
            .limit(check.settings().sourceRecords())
            .toList();
    String counts =
        reported.stream()
            .map(change -> Wording.count(found.of(change).count(), "row") + " " + change)
            .collect(joining(", "));
    return new Judgement.Verdict(
        count == 0 ? CheckResult.Status.PASSED : CheckResult.Status.FAILED,
        "The rows must be those of " + reading.reference() + ": " + counts + ".",
        count,
        shown);
  }
}
