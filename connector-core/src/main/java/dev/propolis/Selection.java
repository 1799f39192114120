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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which tables an operation covers.
 *
 * @param database the datastore, or null for the whole connection
 * @param patterns names that may hold {@code *} and {@code ?}; none means every table
 * @param excluded names of the same form, which win over the patterns
 */
record Selection(@Nullable String database, List<String> patterns, List<String> excluded) {
  static final Selection EVERYTHING = new Selection(null, List.of(), List.of());

  static Selection of(String database) {
    return new Selection(database, List.of(), List.of());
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
    return new Selection(
        database, Arrays.stream(given).map(Selection::normalized).toList(), excluded);
  }

  Selection without(String... given) {
    return new Selection(
        database,
        patterns,
        Stream.concat(excluded.stream(), Stream.of(given).map(Selection::normalized)).toList());
  }

  boolean matches(String pattern, TableName table) {
    TableName wanted = split(pattern);
    return LikePattern.ofGlob(wanted.database()).matches(table.database())
        && LikePattern.ofGlob(wanted.name()).matches(table.name());
  }

  /** Whether a table would be selected, if it existed. */
  boolean covers(TableName table) {
    return (patterns.isEmpty() ? List.of("*") : patterns)
            .stream().anyMatch(pattern -> matches(pattern, table))
        && excluded.stream().noneMatch(pattern -> matches(pattern, table));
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
        try {
          List<String> matches =
              matching(
                  wanted.name(), resolved.known().computeIfAbsent(candidate, catalog::tableNames));
          matches.stream()
              .map(name -> new TableName(candidate, name))
              .filter(table -> excluded.stream().noneMatch(out -> matches(out, table)))
              .forEach(resolved.selected()::add);
          matched |= !matches.isEmpty();
        } catch (PropolisException e) {
          // One database that may not be listed must not stop the others.
          if (e.code() != ErrorCode.METASTORE_ERROR && e.code() != ErrorCode.ACCESS_DENIED) {
            throw e;
          }
          resolved.selected().add(new TableName(candidate, wanted.name()));
          resolved.missing().put(new TableName(candidate, wanted.name()), e.problem());
          matched = true;
        }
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
