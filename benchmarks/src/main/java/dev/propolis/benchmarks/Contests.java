package dev.propolis.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.propolis.Datastore;
import dev.propolis.check.Check;
import dev.propolis.error.PropolisException;
import dev.propolis.result.FieldProfile;
import dev.propolis.result.TableProfile;
import dev.propolis.result.TableResult;
import dev.propolis.result.TableScan;
import dev.propolis.testkit.TestTable;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The questions. A table is generated when the first contest that needs it is made. */
record Contests(Datastore datastore, Tables tables) {
  Map<String, Supplier<Contest>> byName() {
    Map<String, Supplier<Contest>> contests = new LinkedHashMap<>();
    contests.put("Profile lineitem", () -> profile(tables.lineitem()));
    contests.put(
        "Profile lineitem, written by DuckDB", () -> profile(tables.rewritten(tables.lineitem())));
    contests.put("Profile events", () -> profile(tables.events()));
    contests.put(
        "Profile events, written by DuckDB", () -> profile(tables.rewritten(tables.events())));
    contests.put("Scan lineitem, ten row checks", () -> rowChecks(tables.lineitem()));
    contests.put("Scan events, unique", () -> unique(tables.events(), "id"));
    contests.put("Scan events, unique text", () -> unique(tables.events(), "session"));
    contests.put("Scan events, two patterns", () -> patterns(tables.events()));
    contests.put("Scan lineitem, existsIn", () -> existsIn(tables.lineitem(), tables.events()));
    return contests;
  }

  private Contest profile(TestTable table) {
    StringJoiner figures =
        new StringJoiner(", ", "SELECT count(*) AS rows, ", " FROM " + DuckDb.source(table));
    for (Field field : datastore.sync().tables(table.name()).run().containers().get(0).fields()) {
      statistics(field.type())
          .forEach(
              (name, sql) ->
                  figures.add(sql.replace("@", field.name()) + " AS " + field.name() + "_" + name));
    }
    return new Contest(
        () -> exactFigures(datastore.profile().tables(table.name()).run().tables().get(0)),
        figures.toString());
  }

  /** What a profile holds for a type, in SQL, with @ for the column. */
  private static Map<String, String> statistics(HiveType type) {
    Map<String, String> sql =
        new TreeMap<>(
            Map.of(
                "count",
                "count(@)",
                "min",
                "min(@)",
                "max",
                "max(@)",
                "distinct",
                "approx_count_distinct(@)",
                "top",
                "approx_top_k(@, 10)"));
    if (type.isNumber()) {
      sql.putAll(Map.of("sum", "sum(@)", "mean", "avg(@)", "deviation", "stddev_samp(@)"));
    }
    if (type.isText()) {
      sql.putAll(
          Map.of(
              "shortest",
              "min(length(@))",
              "longest",
              "max(length(@))",
              "length",
              "avg(length(@))"));
    } else {
      sql.put("quartiles", "approx_quantile(@, [0.25, 0.5, 0.75])");
    }
    return sql;
  }

  static Map<String, @Nullable Object> exactFigures(TableProfile profile) {
    requireRead(profile);
    Map<String, @Nullable Object> figures = new HashMap<>();
    figures.put("rows", profile.rowCount());
    for (FieldProfile field : profile.fields()) {
      String prefix = field.name() + "_";
      figures.put(prefix + "count", profile.rowCount() - field.nullCount());
      figures.put(prefix + "min", field.min());
      figures.put(prefix + "max", field.max());
      figures.put(prefix + "sum", field.sum());
      figures.put(prefix + "mean", field.mean());
      figures.put(prefix + "deviation", field.stdDev());
      figures.put(prefix + "shortest", field.minLength());
      figures.put(prefix + "longest", field.maxLength());
      figures.put(prefix + "length", field.meanLength());
    }
    return figures;
  }

  private Contest rowChecks(TestTable table) {
    String name = table.name();
    Map<Check, String> failures = new LinkedHashMap<>();
    failures.put(Check.notNull(name, "l_orderkey"), "l_orderkey IS NULL");
    failures.put(Check.between(name, "l_quantity", 1, 49), "l_quantity NOT BETWEEN 1 AND 49");
    failures.put(Check.minValue(name, "l_extendedprice", 905), "l_extendedprice < 905");
    failures.put(Check.maxValue(name, "l_discount", 0.1), "l_discount > 0.1");
    failures.put(Check.notNegative(name, "l_tax"), "l_tax < 0");
    failures.put(Check.minLength(name, "l_shipinstruct", 4), "length(l_shipinstruct) < 4");
    failures.put(Check.maxLength(name, "l_comment", 42), "length(l_comment) > 42");
    failures.put(
        Check.matchesPattern(name, "l_shipmode", "^[A-Z]+$"),
        "NOT regexp_matches(l_shipmode, '^[A-Z]+$')");
    failures.put(
        Check.expectedValues(name, "l_returnflag", List.of("A", "N", "R")),
        "l_returnflag NOT IN ('A', 'N', 'R')");
    failures.put(
        Check.satisfiesExpression(name, "l_shipdate < l_receiptdate"),
        "l_shipdate >= l_receiptdate");
    String counts =
        failures.entrySet().stream()
            .map(check -> "count_if(" + check.getValue() + ") AS " + check.getKey().id())
            .collect(joining(", "));
    return new Contest(
        () -> failedCounts(failures.keySet()),
        "SELECT " + counts + " FROM " + DuckDb.source(table));
  }

  private Contest patterns(TestTable table) {
    Map<String, String> patterns =
        Map.of(
            "session",
            "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$",
            "url",
            "^https://[a-z.]+/item/[0-9]{4,}[?]ref=[0-9a-z]+$");
    List<Check> checks =
        patterns.entrySet().stream()
            .map(column -> Check.matchesPattern(table.name(), column.getKey(), column.getValue()))
            .toList();
    String counts =
        checks.stream()
            .map(
                check ->
                    "count_if(NOT regexp_matches(%s, '%s')) AS %s"
                        .formatted(
                            check.fields().get(0), check.properties().get("pattern"), check.id()))
            .collect(joining(", "));
    return new Contest(
        () -> failedCounts(checks), "SELECT " + counts + " FROM " + DuckDb.source(table));
  }

  private Contest existsIn(TestTable table, TestTable reference) {
    Check check = Check.existsIn(table.name(), "l_orderkey", reference.name(), "id");
    return new Contest(
        () -> failedCounts(List.of(check)),
        "SELECT count(*) AS "
            + check.id()
            + " FROM "
            + DuckDb.source(table)
            + " ANTI JOIN "
            + DuckDb.source(reference)
            + " ON l_orderkey = id");
  }

  private Contest unique(TestTable table, String column) {
    Check check = Check.unique(table.name(), column);
    return new Contest(
        () -> failedCounts(List.of(check)),
        "SELECT coalesce(sum(n), 0) AS "
            + check.id()
            + " FROM (SELECT count(*) AS n FROM "
            + DuckDb.source(table)
            + " GROUP BY "
            + column
            + " HAVING n > 1)");
  }

  private Map<String, @Nullable Object> failedCounts(Collection<Check> checks) {
    TableScan scan = datastore.scan().checks(checks).run().tables().get(0);
    requireRead(scan);
    Map<String, @Nullable Object> counts = new HashMap<>();
    scan.checks()
        .forEach(
            check ->
                counts.put(
                    check.id(), check.problem() == null ? check.failedCount() : check.message()));
    return counts;
  }

  private static void requireRead(TableResult table) {
    if (table.problem() != null) {
      throw new PropolisException(table.problem(), null);
    }
  }
}
