package dev.propolis.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.result.Severity;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A claim about a table: a rule, the fields that it applies to, and its properties. A check is
 * immutable, and is validated against the table when a scan runs.
 *
 * <p>A table is written {@code table} or {@code database.table}.
 */
public final class Check implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Parts parts;

  private Check(Parts parts) {
    this.parts = parts;
  }

  /** Never changed once a check holds it. */
  private static final class Parts implements Serializable {
    private static final long serialVersionUID = 1L;

    String rule = "";
    String table = "";
    List<String> fields = List.of();
    Map<String, Object> properties = Map.of();
    Map<String, String> origins = Map.of();
    List<String> mistakes = List.of();
    List<String> tags = List.of();
    Map<String, String> metadata = Map.of();
    @Nullable String id;
    @Nullable String filter;
    @Nullable String messageField;
    @Nullable String description;
    double coverage = 1;
  }

  private Check with(Consumer<Parts> change) {
    Parts copy = new Parts();
    copy.rule = parts.rule;
    copy.table = parts.table;
    copy.fields = parts.fields;
    copy.properties = parts.properties;
    copy.origins = parts.origins;
    copy.mistakes = parts.mistakes;
    copy.tags = parts.tags;
    copy.metadata = parts.metadata;
    copy.id = parts.id;
    copy.filter = parts.filter;
    copy.messageField = parts.messageField;
    copy.description = parts.description;
    copy.coverage = parts.coverage;
    change.accept(copy);
    return new Check(copy);
  }

  /** A check of any rule, such as one of the host's own. */
  public static Check of(String rule, String table, String... fields) {
    return new Check(new Parts())
        .with(copy -> copy.rule = requireNonNull(rule))
        .withTable(table)
        .withFields(List.of(fields));
  }

  /** Every listed field has a value. */
  public static Check notNull(String table, String... fields) {
    return of("notNull", table, fields);
  }

  /** No two rows agree in all the listed fields. NULL equals NULL here. */
  public static Check unique(String table, String... fields) {
    return of("unique", table, fields);
  }

  /** The number lies in the range, with both ends included. */
  public static Check between(String table, String field, Number min, Number max) {
    return of("between", table, field).property("min", min).property("max", max);
  }

  public static Check minValue(String table, String field, Number value) {
    return of("minValue", table, field).property("value", value);
  }

  public static Check maxValue(String table, String field, Number value) {
    return of("maxValue", table, field).property("value", value);
  }

  public static Check notNegative(String table, String field) {
    return of("notNegative", table, field);
  }

  public static Check minLength(String table, String field, int codePoints) {
    return of("minLength", table, field).property("value", codePoints);
  }

  public static Check maxLength(String table, String field, int codePoints) {
    return of("maxLength", table, field).property("value", codePoints);
  }

  /** The Java regular expression matches somewhere in the text, as with Hive's {@code RLIKE}. */
  public static Check matchesPattern(String table, String field, String pattern) {
    return of("matchesPattern", table, field).property("pattern", pattern);
  }

  public static Check expectedValues(String table, String field, Collection<?> values) {
    return of("expectedValues", table, field).property("list", values);
  }

  /** The value occurs in a field of another table, which may be written {@code database.table}. */
  public static Check existsIn(String table, String field, String otherTable, String otherField) {
    return of("existsIn", table, field)
        .property("ref_container_name", otherTable)
        .property("field_name", otherField);
  }

  /** The predicate is not false for any row. */
  public static Check satisfiesExpression(String table, String expression) {
    return of("satisfiesExpression", table).property("expression", expression);
  }

  /** The number of rows lies in the range, with both ends included. */
  public static Check rowCount(String table, long min, long max) {
    return of("rowCount", table).property("min", min).property("max", max);
  }

  /** Sets a property to a value, a collection or a map. Each value is kept as its text. */
  public Check property(String name, Object value) {
    Map<String, Object> properties = new LinkedHashMap<>(parts.properties);
    properties.put(name, asText(value));
    return with(copy -> copy.properties = Collections.unmodifiableMap(properties));
  }

  private static Object asText(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> entries = new LinkedHashMap<>();
      map.forEach((key, entry) -> entries.put(key.toString(), asText(entry)));
      return Collections.unmodifiableMap(entries);
    }
    return value instanceof Collection<?> list
        ? list.stream().filter(Objects::nonNull).map(Check::asText).toList()
        : value.toString();
  }

  /** The same check for another table. The name may hold {@code *} and {@code ?}. */
  public Check withTable(String table) {
    return with(copy -> copy.table = requireNonNull(table));
  }

  /** The same check for other fields. A name may hold {@code *} and {@code ?}. */
  public Check withFields(List<String> fields) {
    return with(copy -> copy.fields = List.copyOf(fields));
  }

  /** How much a failure matters. The default is {@link Severity#ERROR}. */
  public Check withSeverity(Severity severity) {
    return property("severity", severity);
  }

  /** Judges each group of rows by itself, and fails if any group does. */
  public Check groupBy(String... fields) {
    return property("group_by", List.of(fields));
  }

  /** Takes these stand-ins, such as {@code N/A}, for NULL. */
  public Check withMissingValues(Object... standIns) {
    return property("missing_values", List.of(standIns));
  }

  /** Overrides what the rule does with NULL. */
  public Check onNull(OnNull outcome) {
    return property("on_null", outcome);
  }

  public Check withDescription(String description) {
    return with(copy -> copy.description = requireNonNull(description));
  }

  public Check withTags(List<String> tags) {
    return with(copy -> copy.tags = List.copyOf(tags));
  }

  /** Sets an entry of {@code additional_metadata}, which no scan looks at. */
  public Check withMetadata(String key, String value) {
    Map<String, String> metadata = new TreeMap<>(parts.metadata);
    metadata.put(key, value);
    return with(copy -> copy.metadata = Collections.unmodifiableMap(metadata));
  }

  Check withMistakes(List<String> mistakes) {
    return with(copy -> copy.mistakes = List.copyOf(mistakes));
  }

  /** Names the check in results. */
  public Check withId(String id) {
    return with(copy -> copy.id = requireNonNull(id));
  }

  /** Judges only the rows for which this predicate is true. */
  public Check where(String filter) {
    return with(copy -> copy.filter = requireNonNull(filter));
  }

  /** Passes if at least this share of the rows does. The default is 1. */
  public Check withCoverage(double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          "Coverage is a share from 0 to 1, such as 0.99, but is " + share + ".");
    }
    return with(copy -> copy.coverage = share);
  }

  /** Takes the message of a record anomaly from this field of the row. */
  public Check withMessageField(String field) {
    return with(copy -> copy.messageField = requireNonNull(field));
  }

  Check withOrigins(Map<String, String> origins) {
    return with(copy -> copy.origins = Map.copyOf(origins));
  }

  /** The given id, or else the table, the rule and the sorted fields, joined by {@code __}. */
  public String id() {
    return parts.id != null
        ? parts.id
        : Stream.concat(
                Stream.of(parts.table, parts.rule),
                parts.fields.stream().map(field -> field.toLowerCase(Locale.ROOT)).sorted())
            .collect(joining("__"))
            .toLowerCase(Locale.ROOT);
  }

  /** Whether the id was given, and not derived. */
  public boolean hasOwnId() {
    return parts.id != null;
  }

  public Optional<String> description() {
    return Optional.ofNullable(parts.description);
  }

  public List<String> tags() {
    return parts.tags;
  }

  public Map<String, String> metadata() {
    return parts.metadata;
  }

  /** What was wrong with its YAML, each with its file and line. Any makes the check an error. */
  public List<String> mistakes() {
    return parts.mistakes;
  }

  public String rule() {
    return parts.rule;
  }

  public String table() {
    return parts.table;
  }

  public List<String> fields() {
    return parts.fields;
  }

  /** Each value is a {@code String}, or a list or map of such values. */
  public Map<String, Object> properties() {
    return parts.properties;
  }

  public Optional<String> filter() {
    return Optional.ofNullable(parts.filter);
  }

  public double coverage() {
    return parts.coverage;
  }

  public Optional<String> messageField() {
    return Optional.ofNullable(parts.messageField);
  }

  /** The file and line of a YAML key or property of this check, or else of the check itself. */
  public Optional<String> origin(String key) {
    return Optional.ofNullable(parts.origins.getOrDefault(key, parts.origins.get("")));
  }

  private List<Object> identity() {
    return List.of(
        id(),
        rule(),
        table(),
        fields(),
        properties(),
        filter(),
        coverage(),
        messageField(),
        mistakes());
  }

  /** Where a check was written, and its notes for people, play no part. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Check that && identity().equals(that.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  @Override
  public String toString() {
    return id();
  }
}
