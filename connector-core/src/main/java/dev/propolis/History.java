package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.incremental.TableHistory;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.result.FieldProfile;
import dev.propolis.result.Match;
import dev.propolis.result.Snapshot;
import dev.propolis.result.TableSummary;
import dev.propolis.result.TrackedAnomaly;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import dev.propolis.type.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads and tidies what runs have left in a store. It needs no connection, and is thread-safe. */
public final class History {
  private final Store store;

  private History(Store store) {
    this.store = store;
  }

  public static History of(Store store) {
    return new History(requireNonNull(store));
  }

  /** Every table, retired or not, ordered by connection, database and name. */
  public List<TableKey> tables() {
    return store.tables().stream()
        .sorted(
            Comparator.comparing(TableKey::connection)
                .thenComparing(TableKey::database)
                .thenComparing(TableKey::table))
        .toList();
  }

  public Optional<TableSummary> summary(TableKey table) {
    return new TableHistory(store, table).summary();
  }

  /** The oldest first. */
  public List<Snapshot> snapshots(TableKey table) {
    return new TableHistory(store, table).snapshots();
  }

  private Stream<TableSummary> summaries() {
    return tables().stream().flatMap(table -> summary(table).stream());
  }

  /**
   * The tables and fields whose name, comment, label or frequent value holds a text, in any letter
   * case.
   */
  public List<Match> search(String text) {
    String wanted = text.strip().toLowerCase(Locale.ROOT);
    if (wanted.isEmpty()) {
      throw ConnectionSettings.invalid("There is no text to search for");
    }
    return summaries()
        .filter(table -> !table.retired())
        .flatMap(History::searchable)
        .filter(match -> match.text().toLowerCase(Locale.ROOT).contains(wanted))
        .toList();
  }

  private static Stream<Match> searchable(TableSummary table) {
    List<Match> all = new ArrayList<>();
    BiFunction<String, String, Consumer<Object>> adder =
        (field, kind) ->
            text ->
                all.add(
                    new Match(
                        table.connection(),
                        table.database(),
                        table.name(),
                        field.isEmpty() ? null : field,
                        kind,
                        text.toString()));
    List<FieldProfile> profiles = table.profile() == null ? List.of() : table.profile().fields();
    adder.apply("", "name").accept(table.database() + "." + table.name());
    Stream.concat(
            table.fields().stream().map(Field::name), profiles.stream().map(FieldProfile::name))
        .distinct()
        .forEach(name -> adder.apply(name, "name").accept(name));
    (table.container() != null
            ? table.container().comments()
            : table.declined() != null ? table.declined().comments() : Map.<String, String>of())
        .forEach((field, comment) -> adder.apply(field, "comment").accept(comment));
    for (FieldProfile field : profiles) {
      Optional.ofNullable(field.label()).ifPresent(adder.apply(field.name(), "label"));
      field.topValues().stream()
          .filter(top -> top.count() > 1 && !top.value().equals(Masking.MASKED))
          .map(FieldProfile.TopValue::value)
          .forEach(adder.apply(field.name(), "value"));
    }
    return all.stream();
  }

  /**
   * Marks the open anomalies with this key as known, until they are resolved, and says whether
   * there were any.
   */
  public boolean acknowledge(String key) {
    Predicate<TrackedAnomaly> isMeant =
        anomaly ->
            anomaly.key().equalsIgnoreCase(key.strip())
                && anomaly.state() != TrackedAnomaly.State.RESOLVED;
    return !change(
            table -> table.anomalies().stream().anyMatch(isMeant),
            (table, summary) -> new TableHistory(store, table).acknowledge(summary, isMeant))
        .isEmpty();
  }

  /** Deletes all that is stored of the retired tables, and returns them. */
  public List<TableKey> prune() {
    return change(TableSummary::retired, (table, summary) -> store.delete(table));
  }

  /** Deletes all that is stored of one table, retired or not. */
  public void forget(TableKey table) {
    try (Store.Lock unused = new TableHistory(store, table).lock()) {
      store.delete(table);
    }
  }

  private List<TableKey> change(
      Predicate<TableSummary> applies, BiConsumer<TableKey, TableSummary> change) {
    List<TableKey> changed = new ArrayList<>();
    for (TableKey table : tables()) {
      if (summary(table).filter(applies).isPresent()) {
        try (Store.Lock unused = new TableHistory(store, table).lock()) {
          summary(table)
              .filter(applies)
              .ifPresent(summary -> {
                change.accept(table, summary);
                changed.add(table);
              });
        }
      }
    }
    return changed;
  }
}
