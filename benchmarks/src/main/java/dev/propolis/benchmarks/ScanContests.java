package dev.propolis.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.propolis.check.Check;
import dev.propolis.testkit.TestTable;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scans, beside a DuckDB query that counts the same failing rows. */
final class ScanContests {
  private ScanContests() {}

  static List<Contest> all() {
    Stream<Contest> usual =
        Stream.of(
            rowChecks("ten row checks", Inputs.LINEITEM, 2, tenChecks(Inputs.LINEITEM.name(), 0)),
            hundredChecks(Inputs.LINEITEM),
            rowChecks("two patterns", Inputs.EVENTS, 1.5, patterns(Inputs.EVENTS.name())),
            unique(Inputs.EVENTS, "id"),
            unique(Inputs.EVENTS, "session"),
            unique(Inputs.LINEITEM, "l_orderkey", "l_linenumber"),
            unique(Shapes.SKEWED, "page"),
            existsIn(Inputs.LINEITEM, List.of("l_orderkey"), Inputs.EVENTS, List.of("id")),
            existsIn("sparse"),
            existsIn("email"),
            existsIn("shop", "card"));
    Stream<Contest> shapes =
        Shapes.ALL.stream().map(input -> rowChecks("each column", input, 1, eachColumn(input)));
    return Stream.concat(usual, shapes).toList();
  }

  private static Contest hundredChecks(Input input) {
    Map<Check, String> hundred = new LinkedHashMap<>();
    for (int variant = 0; variant < 10; variant++) {
      hundred.putAll(tenChecks(input.name(), variant));
    }
    return new Contest(
        "Scan " + input.name() + ", 100 row checks",
        "Propolis, ten of them",
        1 / 3.0,
        arena -> {
          // The ten have no answer for the other ninety, so DuckDB gives those, once.
          Map<String, @Nullable Object> answers =
              new HashMap<>(arena.duckDb().row(countsOf(hundred, arena.table(input))));
          return new Contest.Sides(
              () -> Figures.ofScan(arena.datastore(), hundred.keySet()),
              () -> {
                answers.putAll(
                    Figures.ofScan(arena.datastore(), tenChecks(input.name(), 0).keySet()));
                return answers;
              });
        });
  }

  /** A bound for each field, which a few rows or many may break. */
  private static Map<Check, String> eachColumn(Input input) {
    Map<Check, String> failures = new LinkedHashMap<>();
    for (Field field : input.fields()) {
      String name = field.name();
      HiveType type = field.type();
      if (type.isNumber()) {
        failures.put(Check.minValue(input.name(), name, 1), name + " < 1");
      } else if (type.isText()) {
        failures.put(Check.maxLength(input.name(), name, 40), "length(" + name + ") > 40");
      } else {
        failures.put(Check.notNull(input.name(), name), name + " IS NULL");
      }
    }
    return failures;
  }

  /** Each check, with the condition under which a row fails it. No two variants share a check. */
  static Map<Check, String> tenChecks(String name, int variant) {
    Map<Check, String> failures = new LinkedHashMap<>();
    BiConsumer<Check, String> add =
        (check, failure) ->
            failures.put(check.withId("check_" + variant + "_" + failures.size()), failure);
    add.accept(
        variant == 0
            ? Check.notNull(name, "l_orderkey")
            : Check.minValue(name, "l_orderkey", variant),
        variant == 0 ? "l_orderkey IS NULL" : "l_orderkey < " + variant);
    add.accept(
        Check.between(name, "l_quantity", 1, 49 + variant),
        "l_quantity NOT BETWEEN 1 AND " + (49 + variant));
    add.accept(
        Check.minValue(name, "l_extendedprice", 905 - variant),
        "l_extendedprice < " + (905 - variant));
    BigDecimal discount = BigDecimal.valueOf(10 + variant, 2);
    add.accept(Check.maxValue(name, "l_discount", discount), "l_discount > " + discount);
    add.accept(Check.minValue(name, "l_tax", -variant), "l_tax < " + -variant);
    add.accept(
        Check.minLength(name, "l_shipinstruct", 4 + variant),
        "length(l_shipinstruct) < " + (4 + variant));
    add.accept(
        Check.maxLength(name, "l_comment", 42 + variant), "length(l_comment) > " + (42 + variant));
    String pattern = "^[A-Z]{1," + (10 + variant) + "}$";
    add.accept(
        Check.matchesPattern(name, "l_shipmode", pattern),
        "NOT regexp_matches(l_shipmode, '" + pattern + "')");
    add.accept(
        Check.expectedValues(name, "l_returnflag", List.of("A", "N", "R", "X" + variant)),
        "l_returnflag NOT IN ('A', 'N', 'R', 'X" + variant + "')");
    String order =
        variant == 0
            ? "l_shipdate < l_receiptdate"
            : "l_shipdate < l_receiptdate OR l_shipdate > DATE '199" + variant + "-01-01'";
    add.accept(Check.satisfiesExpression(name, order), "NOT (" + order + ")");
    return failures;
  }

  private static Map<Check, String> patterns(String name) {
    Map<Check, String> failures = new LinkedHashMap<>();
    BiConsumer<String, String> add =
        (column, pattern) ->
            failures.put(
                Check.matchesPattern(name, column, pattern),
                "NOT regexp_matches(%s, '%s')".formatted(column, pattern));
    add.accept("session", "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$");
    add.accept("url", "^https://[a-z.]+/item/[0-9]{4,}[?]ref=[0-9a-z]+$");
    return failures;
  }

  private static Contest rowChecks(
      String what, Input input, double target, Map<Check, String> failures) {
    return against(
        input.name() + ", " + what,
        target,
        failures.keySet(),
        arena -> countsOf(failures, arena.table(input)));
  }

  private static String countsOf(Map<Check, String> failures, TestTable table) {
    return failures.entrySet().stream()
        .map(check ->
            "coalesce(count_if(%s), 0) AS %s".formatted(check.getValue(), check.getKey().id()))
        .collect(joining(", ", "SELECT ", " FROM " + DuckDb.source(table)));
  }

  private static Contest unique(Input input, String... columns) {
    Check check = Check.unique(input.name(), columns);
    String key = String.join(", ", columns);
    return against(
        input.name() + ", unique (" + key + ")",
        1.5,
        List.of(check),
        arena ->
            "SELECT coalesce(sum(n), 0) AS %s FROM (SELECT count(*) AS n FROM %s GROUP BY %s HAVING n > 1)"
                .formatted(check.id(), DuckDb.source(arena.table(input)), key));
  }

  private static Contest existsIn(String... key) {
    return existsIn(Shapes.SALES, List.of(key), Shapes.CUSTOMERS, List.of(key));
  }

  private static Contest existsIn(
      Input input, List<String> columns, Input reference, List<String> key) {
    Check check =
        Check.of("existsIn", input.name(), columns.toArray(String[]::new))
            .property("ref_container_name", reference.name())
            .property("field_names", key);
    String equal =
        IntStream.range(0, key.size())
            .mapToObj(i -> "t." + columns.get(i) + " = r." + key.get(i))
            .collect(joining(" AND "));
    return against(
        input.name() + ", existsIn (" + String.join(", ", columns) + ")",
        1.5,
        List.of(check),
        arena ->
            "SELECT count(*) AS %s FROM %s t ANTI JOIN %s r ON %s"
                .formatted(
                    check.id(),
                    DuckDb.source(arena.table(input)),
                    DuckDb.source(arena.table(reference)),
                    equal));
  }

  private static Contest against(
      String name, double target, Collection<Check> checks, Function<Arena, String> query) {
    return new Contest(
        "Scan " + name,
        "DuckDB",
        target,
        arena -> {
          String sql = query.apply(arena);
          return new Contest.Sides(
              () -> Figures.ofScan(arena.datastore(), checks), () -> arena.duckDb().row(sql));
        });
  }
}
