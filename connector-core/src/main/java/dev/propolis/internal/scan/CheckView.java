package dev.propolis.internal.scan;

import dev.propolis.batch.Condition;
import dev.propolis.batch.ValueTest;
import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.internal.exec.KeyCounts;
import dev.propolis.internal.exec.KeyExchange;
import dev.propolis.internal.exec.Repeats;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.exec.Scratch;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.expr.Aggregation;
import dev.propolis.internal.expr.Conditions;
import dev.propolis.internal.expr.Expression;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.support.Fingerprints;
import dev.propolis.result.Anomaly;
import dev.propolis.spi.Accumulator;
import dev.propolis.spi.Assertion;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Shows a check to its rule, with all that the rule may need of the table and the scan. */
public final class CheckView extends CheckProperties {
  /** A constant that is NULL for every row would make a check that cannot fail. */
  static final Consumer<String> REFUSE =
      oddity -> {
        throw new PropolisException(ErrorCode.TYPE_MISMATCH, oddity);
      };

  private final String id;
  private final ScannedTable table;
  private final Scratch scratch;
  private final List<Reference.Reading<?>> readings = new ArrayList<>();
  private boolean unsuitable;
  private boolean needsEveryKey;
  private boolean failuresLast = true;
  private boolean passesLast = true;

  CheckView(String id, Check check, ScannedTable table, Scratch scratch) {
    super(check, table.settings().environment());
    this.id = id;
    this.table = table;
    this.scratch = scratch;
  }

  /** The check's name in results. */
  public String id() {
    return id;
  }

  /** Equal in all runs in which the check measures the same thing. */
  public String series() {
    return Fingerprints.hexOf(
        List.of(check.rule(), check.fields(), String.valueOf(check.properties().get("metric")))
            .toString()
            .toLowerCase(Locale.ROOT),
        settings().environment().standing(check.filter().orElse("")));
  }

  public ScannedTable table() {
    return table;
  }

  public ScanSettings settings() {
    return table.settings();
  }

  public Schema schema() {
    return table.pass().table().schema();
  }

  public Scratch scratch() {
    return scratch;
  }

  /** Whether there may be thousands of states, most of them small. */
  public boolean isGrouped() {
    return has("group_by");
  }

  /** Makes states that count every key, which are too large to store. */
  public Supplier<KeyCounts> keyCounts(RowKey key) {
    needsEveryKey = true;
    return () -> new KeyCounts(key, scratch, isGrouped());
  }

  boolean needsEveryKey() {
    return needsEveryKey;
  }

  /** The wall clock at the scan's start, for a rule under which a failing row may pass later. */
  public LocalDateTime clock() {
    failuresLast = false;
    return settings().start();
  }

  /** Says that nothing is known of what the rule's verdicts depend on. */
  void neverLasts() {
    failuresLast = false;
    passesLast = false;
  }

  /** Whether what was found in some rows can stand in for them in a later run. */
  boolean lasts(boolean hasFailures) {
    return hasFailures ? failuresLast : passesLast;
  }

  /** Whether the rule refused the type of the check's field. */
  boolean hasUnsuitableField() {
    return unsuitable;
  }

  public boolean namesFields() {
    return !check.fields().isEmpty();
  }

  @Override
  public List<Field> fields() {
    if (!namesFields()) {
      throw invalid("fields", check.rule() + " needs a column under fields.");
    }
    return at(
        "fields", () -> check.fields().stream().map(schema()::readableField).distinct().toList());
  }

  /** The check's fields, or else every column. */
  public List<Field> fieldsOrAll() {
    return namesFields()
        ? fields()
        : at(
            "fields",
            () ->
                schema().fields().stream()
                    .map(field -> schema().readableField(field.name()))
                    .toList());
  }

  /** The check's fields, all of which must be of a type that suits the rule. */
  public List<Field> fields(Predicate<HiveType> suits, String wanted) {
    for (Field field : fields()) {
      if (!suits.test(field.type())) {
        unsuitable = true;
        throw error(
            "fields",
            ErrorCode.TYPE_MISMATCH,
            check.rule()
                + " needs "
                + wanted
                + ", but column "
                + field.name()
                + " is "
                + field.type()
                + ".");
      }
    }
    return fields();
  }

  @Override
  public Field field(Predicate<HiveType> suits, String wanted) {
    if (fields().size() > 1) {
      throw invalid("fields", check.rule() + " takes one column. Write a check for each.");
    }
    return fields(suits, wanted).get(0);
  }

  /** The fields that a property names. */
  public List<Field> fieldsIn(String property, Schema schema) {
    List<String> names = items(property);
    return at(property, () -> names.stream().map(schema::readableField).toList());
  }

  @Override
  public Condition condition(String property) {
    String text = source(property);
    return at(
        property, () -> noted(Filter.parse(text, settings().environment())).bind(schema(), REFUSE));
  }

  /** A property that holds an expression with a value for each row. */
  public Operand value(String property) {
    String text = source(property);
    return at(
        property,
        () -> noted(Expression.parse(text, settings().environment())).bind(schema(), REFUSE));
  }

  public Aggregation.Bound aggregate(String property, Schema schema) {
    String text = source(property);
    return at(
        property,
        () -> noted(Aggregation.parse(text, settings().environment())).bind(schema, REFUSE));
  }

  /** The table that the check refers to, which is its own unless it names another. */
  public Reference reference() {
    for (String id : List.of("ref_datastore", "ref_container")) {
      if (has(id + "_id") && !has(id + "_name")) {
        throw invalid(
            id + "_id", "An id means nothing outside its platform. Write " + id + "_name.");
      }
    }
    Table own = table.pass().table();
    String datastore = has("ref_datastore_name") ? text("ref_datastore_name") : null;
    String name = has("ref_container_name") ? text("ref_container_name") : own.name();
    return at(
        "ref_container_name", () -> settings().references().find(datastore, own.database(), name));
  }

  /** Plans to read these fields of the reference, in the rows that {@code ref_filter} keeps. */
  public <A extends Accumulator<A>> Reference.Reading<A> reading(
      Reference reference, Collection<Field> fields, Supplier<A> newState) {
    String text = has("ref_filter") ? source("ref_filter") : "";
    Filter filter =
        text.isBlank()
            ? Filter.NONE
            : at("ref_filter", () -> Filter.parse(text, settings().environment()));
    at("ref_filter", () -> filter.bind(reference.schema(), REFUSE));
    int index = readings.size();
    Reference.Reading<A> reading =
        new Reference.Reading<>(
            reference,
            filter,
            fields.stream().distinct().toList(),
            table.pass().cluster(),
            () -> new States<>(newState, CheckRecipe.of(this).ofReading(index), 0));
    readings.add(reading);
    return reading;
  }

  List<Reference.Reading<?>> readings() {
    return readings;
  }

  /** Each value of a field passes a test. */
  public Claim eachValue(Field field, String expectation, ValueTest test) {
    return eachRow(Condition.of(field, test), field.name() + " must " + expectation);
  }

  /** No row makes a condition false. */
  public Claim eachRow(Condition condition, String words) {
    return Claim.of(Claim.Kind.RECORDS, condition.fields(), words, () -> rowByRow(condition));
  }

  public Claim.Evaluation<?> rowByRow(Condition condition) {
    return new Claim.Evaluation<RowFailures>(
        () -> new RowFailures(condition, settings().kept()),
        state -> new Judgement.Rows(state.failing(), Conditions.not(condition)));
  }

  /** Each key occurs in a number of rows that is allowed. */
  public Claim eachKey(List<Field> fields, Assertion.RowsPerKey allowsRows, String words) {
    RowKey key = RowKey.of(fields);
    return Claim.of(
        Claim.Kind.KEYS,
        fields,
        words,
        () ->
            new Claim.Evaluation<KeyExchange>(
                () -> new KeyExchange(key, scratch, isGrouped()),
                state -> {
                  FailingRows failing =
                      KeyExchange.reduce(
                          List.of(state), new Repeats(allowsRows, settings().kept()));
                  return new Judgement.Rows(failing, key.isOneOf(failing.keys()));
                }));
  }

  /** The first of some failing rows of the check's table. Keys must tell them from the others. */
  public List<Anomaly.SourceRecord> show(FailingRows failing, RowKey key) {
    return table
        .samples()
        .show(
            failing,
            key,
            check
                .filter()
                .map(text -> Filter.parse(text, settings().environment()))
                .orElse(Filter.NONE));
  }
}
