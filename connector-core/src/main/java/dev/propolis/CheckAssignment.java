package dev.propolis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.propolis.check.Check;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Catalog;
import dev.propolis.internal.expr.LikePattern;
import dev.propolis.internal.support.Globs;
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
  private final List<Check> coveredWhole = new ArrayList<>();
  private final Selection.Resolved resolved;
  private final Map<TableName, List<Check>> checksByTable = new TreeMap<>();

  CheckAssignment(Catalog catalog, Selection selection, List<Check> checks) {
    this.catalog = catalog;
    this.selection = selection;
    this.resolved = selection.resolve(catalog);
    resolved.missing().keySet().forEach(table -> checksByTable.put(table, new ArrayList<>()));
    for (Check check : checks) {
      tablesOf(check)
          .forEach(table ->
              checksByTable.computeIfAbsent(table, unused -> new ArrayList<>()).add(check));
    }
  }

  void requireChecks(boolean anyGiven) {
    if (checksByTable.isEmpty()) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          anyGiven
              ? "None of the checks is for "
                  + (selection.patterns().isEmpty()
                      ? "a table that is not excluded"
                      : String.join(" or ", selection.patterns()))
                  + ", so there is nothing to scan."
              : "There is no active check, so there is nothing to scan.");
    }
  }

  Selection.Resolved resolved() {
    return resolved;
  }

  Set<TableName> tables() {
    return checksByTable.keySet();
  }

  List<Check> checksOf(TableName table) {
    return requireNonNull(checksByTable.get(table));
  }

  /** The checks with a pattern of tables, none of which the scan leaves out. */
  List<Check> coveredWhole() {
    return coveredWhole;
  }

  private List<TableName> tablesOf(Check check) {
    String written = Selection.normalized(check.table());
    if (!Globs.isOne(written)) {
      return tableOf(written).stream().toList();
    }
    LikePattern pattern = LikePattern.ofGlob(written.contains(".") ? written : "*." + written);
    List<TableName> matching =
        resolved.selected().stream()
            .filter(table ->
                !resolved.missing().containsKey(table) && pattern.matches(table.toString()))
            .toList();
    long known =
        resolved.known().entrySet().stream()
            .flatMap(database ->
                database.getValue().stream().map(name -> database.getKey() + "." + name))
            .filter(pattern::matches)
            .count();
    // A pattern for a database that the scan leaves out is not known to be wrong.
    String database = written.contains(".") ? written.substring(0, written.indexOf('.')) : "*";
    boolean liesElsewhere =
        !selection.patterns().isEmpty()
            && resolved.known().keySet().stream().noneMatch(LikePattern.ofGlob(database)::matches)
            && catalog.databases().stream().anyMatch(LikePattern.ofGlob(database)::matches);
    if (liesElsewhere || matching.size() < known) {
      return matching;
    }
    if (matching.isEmpty()) {
      return unusable(
              new TableName("", written),
              new Problem(
                  ErrorCode.UNKNOWN_TABLE, null, "No table of this scan matches " + written + "."))
          .stream()
          .toList();
    }
    coveredWhole.add(check);
    return matching;
  }

  private Optional<TableName> tableOf(String written) {
    if (written.isEmpty()) {
      return unusable(
          new TableName("", ""),
          new Problem(ErrorCode.INVALID_CHECK, null, "This check names no table."));
    }
    int dot = written.indexOf('.');
    return dot < 0
        ? ofBareName(written)
        : ofFullName(new TableName(written.substring(0, dot), written.substring(dot + 1)));
  }

  private Optional<TableName> ofFullName(TableName table) {
    List<String> known = resolved.known().get(table.database());
    if (known != null) {
      return known.contains(table.name())
          ? ifSelected(table)
          : unusable(table, Catalog.unknownTable(table.database(), table.name(), known).problem());
    }
    Problem unlisted = resolved.missing().get(new TableName(table.database(), "*"));
    if (unlisted != null) {
      return unusable(table, unlisted);
    }
    List<String> databases = catalog.databases();
    if (!databases.contains(table.database())) {
      return unusable(table, Catalog.unknownDatabase(table.database(), databases).problem());
    }
    return selection.patterns().isEmpty()
        ? unusable(table, new Problem(ErrorCode.INVALID_CHECK, null, selection.outside(table)))
        : Optional.empty();
  }

  private Optional<TableName> ofBareName(String name) {
    List<TableName> found =
        resolved.known().entrySet().stream()
            .filter(database -> database.getValue().contains(name))
            .map(database -> new TableName(database.getKey(), name))
            .toList();
    List<TableName> selected = found.stream().filter(resolved.selected()::contains).toList();
    if (selected.size() > 1) {
      return unusable(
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
          new TableName(database, name), Catalog.unknownTable(database, name, names).problem());
    }
    return unusable(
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

  private Optional<TableName> unusable(TableName table, Problem problem) {

    resolved.missing().putIfAbsent(table, problem);
    return Optional.of(table);
  }
}
