package dev.propolis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Catalog;
import dev.propolis.internal.support.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the table of each check. A check is left out only if its table exists and the scan was
 * narrowed to others; one whose table cannot be found is kept, and ends as an error.
 */
final class CheckAssignment {
  private final Catalog catalog;
  private final Selection selection;
  private final Selection.Resolved resolved;
  private final Map<TableName, List<Check>> checksByTable = new TreeMap<>();

  CheckAssignment(Catalog catalog, Selection selection, List<Check> checks) {
    this.catalog = catalog;
    this.selection = selection;
    this.resolved = selection.resolve(catalog);
    resolved.missing().keySet().forEach(table -> checksByTable.put(table, new ArrayList<>()));
    for (Check check : checks) {
      tableOf(check)
          .ifPresent(
              table ->
                  checksByTable.computeIfAbsent(table, unused -> new ArrayList<>()).add(check));
    }
    if (checksByTable.isEmpty()) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          checks.isEmpty()
              ? "There is no active check, so there is nothing to scan."
              : "None of the checks is for "
                  + String.join(" or ", selection.patterns())
                  + ", so there is nothing to scan.");
    }
  }

  Set<TableName> tables() {
    return checksByTable.keySet();
  }

  List<Check> checksOf(TableName table) {
    return requireNonNull(checksByTable.get(table));
  }

  /** The table, unless there is a problem with its name. */
  TableName require(TableName table) {
    return resolved.require(table);
  }

  private Optional<TableName> tableOf(Check check) {
    String written = Selection.normalized(check.table());
    int dot = written.indexOf('.');
    return dot < 0
        ? ofBareName(check, written)
        : ofFullName(check, new TableName(written.substring(0, dot), written.substring(dot + 1)));
  }

  private Optional<TableName> ofFullName(Check check, TableName table) {
    List<String> known = resolved.known().get(table.database());
    if (known != null) {
      return known.contains(table.name())
          ? ifSelected(table)
          : unusable(
              check, table, Catalog.unknownTable(table.database(), table.name(), known).problem());
    }
    List<String> databases = catalog.databases();
    if (!databases.contains(table.database())) {
      return unusable(check, table, Catalog.unknownDatabase(table.database(), databases).problem());
    }
    return selection.patterns().isEmpty()
        ? unusable(
            check, table, new Problem(ErrorCode.INVALID_CHECK, null, selection.outside(table)))
        : Optional.empty();
  }

  private Optional<TableName> ofBareName(Check check, String name) {
    List<TableName> found =
        resolved.known().entrySet().stream()
            .filter(database -> database.getValue().contains(name))
            .map(database -> new TableName(database.getKey(), name))
            .toList();
    List<TableName> selected = found.stream().filter(resolved.selected()::contains).toList();
    if (selected.size() > 1) {
      return unusable(
          check,
          new TableName("", name),
          new Problem(
              ErrorCode.AMBIGUOUS_TABLE,
              null,
              name
                  + " could be "
                  + selected.stream().map(TableName::toString).collect(joining(" or "))
                  + ". Write its database in front."));
    }
    if (!found.isEmpty()) {
      return selected.stream().findFirst();
    }
    List<String> names = resolved.known().values().stream().flatMap(List::stream).toList();
    if (resolved.known().size() == 1) {
      String database = resolved.known().keySet().iterator().next();
      return unusable(
          check,
          new TableName(database, name),
          Catalog.unknownTable(database, name, names).problem());
    }
    return unusable(
        check,
        new TableName("", name),
        new Problem(
            ErrorCode.UNKNOWN_TABLE,
            null,
            "No database of this scan has a table "
                + name
                + "."
                + Wording.suggestion(name, names)));
  }

  private Optional<TableName> ifSelected(TableName table) {
    return Optional.of(table).filter(resolved.selected()::contains);
  }

  private Optional<TableName> unusable(Check check, TableName table, Problem problem) {
    String origin = check.origin("container").map(line -> line + ": ").orElse("");
    resolved
        .missing()
        .putIfAbsent(table, new Problem(problem.code(), null, origin + problem.message()));
    return Optional.of(table);
  }
}
