package dev.propolis;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Catalog;
import dev.propolis.internal.expr.LikePattern;
import dev.propolis.internal.hs2.ServerUrl;
import dev.propolis.internal.support.Globs;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Which tables an operation covers.
 *
 * @param database the datastore, or null for the whole connection
 * @param patterns names that may hold {@code *} and {@code ?}; none means every table
 */
record Selection(@Nullable String database, List<String> patterns) {
  static final Selection EVERYTHING = new Selection(null, List.of());

  static Selection of(String database) {
    return new Selection(database, List.of());
  }

  static String normalized(String name) {
    if (ServerUrl.isOne(name)) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          "A JDBC URL is no table or database. Give it with hiveServer2 (--hiveserver2).");
    }
    return name.strip().replace("`", "").toLowerCase(Locale.ROOT);
  }

  Selection withPatterns(String... given) {
    if (given.length == 0) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          "Name at least one table. To cover them all, do not call tables().");
    }
    return new Selection(database, Arrays.stream(given).map(Selection::normalized).toList());
  }

  /**
   * What a selection came to.
   *
   * @param known the names of all tables, selected or not, of each database that was looked at
   * @param selected the tables, and the patterns that matched none
   * @param missing for each of those patterns, what to tell the user
   */
  record Resolved(
      Map<String, List<String>> known, Set<TableName> selected, Map<TableName, Problem> missing) {
    /** The table, unless it is missing. */
    TableName require(TableName table) {
      Problem problem = missing.get(table);
      if (problem != null) {
        throw new PropolisException(problem, null);
      }
      return table;
    }
  }

  Resolved resolve(Catalog catalog) {
    Resolved resolved = new Resolved(new TreeMap<>(), new TreeSet<>(), new HashMap<>());
    for (String pattern : patterns.isEmpty() ? List.of("*") : patterns) {
      TableName wanted = split(pattern);
      boolean matched = false;
      for (String candidate : databases(catalog, wanted.database())) {
        List<String> names = resolved.known().computeIfAbsent(candidate, catalog::tableNames);
        List<String> matches = matching(wanted.name(), names);
        matches.forEach(name -> resolved.selected().add(new TableName(candidate, name)));
        matched |= !matches.isEmpty();
      }
      if (!matched && !wanted.name().equals("*")) {
        resolved.selected().add(wanted);
        resolved
            .missing()
            .put(
                wanted,
                Catalog.unknownTable(
                        wanted.database(),
                        wanted.name(),
                        resolved.known().getOrDefault(wanted.database(), List.of()))
                    .problem());
      }
    }
    return resolved;
  }

  /** A name without a dot is a table of the datastore, or else a whole database. */
  private TableName split(String pattern) {
    int dot = pattern.indexOf('.');
    if (dot < 0) {
      return database == null ? new TableName(pattern, "*") : new TableName(database, pattern);
    }
    TableName wanted = new TableName(pattern.substring(0, dot), pattern.substring(dot + 1));
    if (database != null && !database.equals(wanted.database())) {
      throw new PropolisException(ErrorCode.INVALID_SETTING, outside(wanted));
    }
    return wanted;
  }

  String outside(TableName table) {
    return table
        + " is outside the datastore "
        + database
        + ". To cover several databases, start from the connection.";
  }

  private List<String> databases(Catalog catalog, String pattern) {
    if (database != null || !Globs.isOne(pattern)) {
      return List.of(pattern);
    }
    List<String> matches = matching(pattern, catalog.databases());
    if (matches.isEmpty()) {
      throw new PropolisException(
          ErrorCode.UNKNOWN_DATABASE, "No database matches " + pattern + ".");
    }
    return matches;
  }

  private static List<String> matching(String pattern, List<String> names) {
    return names.stream().filter(LikePattern.ofGlob(pattern)::matches).toList();
  }
}
