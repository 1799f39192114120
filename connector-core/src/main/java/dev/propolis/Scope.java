package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.error.Problem;
import dev.propolis.internal.cluster.ClusterRun;
import dev.propolis.internal.exec.Cluster;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.expr.Environment;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.Limits;
import dev.propolis.result.PlainValues;
import dev.propolis.result.Route;
import dev.propolis.spi.Runner;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which tables and rows a job covers. It is immutable. */
record Scope(
    HiveConnection connection,
    Selection selection,
    List<String> filters,
    Map<String, String> variables,
    @Nullable LocalDate asOf,
    Limits limits,
    List<Narrowing> narrowings,
    @Nullable Runner runner) {

  /** What is read of the tables that match a pattern. */
  record Narrowing(String pattern, UnaryOperator<Scope> narrow) {}

  static Scope of(HiveConnection connection, Selection selection) {
    return new Scope(
        connection, selection, List.of(), Map.of(), null, Limits.NONE, List.of(), null);
  }

  Scope with(Selection other) {
    return new Scope(connection, other, filters, variables, asOf, limits, narrowings, runner);
  }

  Scope with(Limits other) {
    return new Scope(connection, selection, filters, variables, asOf, other, narrowings, runner);
  }

  private Scope with(List<Narrowing> others) {
    return new Scope(connection, selection, filters, variables, asOf, limits, others, runner);
  }

  Scope on(Runner other) {
    return new Scope(
        connection, selection, filters, variables, asOf, limits, narrowings, requireNonNull(other));
  }

  Scope where(String filter) {
    Filter.checkSyntax(filter);
    List<String> more = Stream.concat(filters.stream(), Stream.of(filter)).toList();
    return new Scope(connection, selection, more, variables, asOf, limits, narrowings, runner);
  }

  Scope latestPartitions(long count) {
    return with(new Limits(count, limits.recordsPerPartition(), limits.bytes(), false));
  }

  Scope withVariable(String name, Object value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(
        name.strip().toLowerCase(Locale.ROOT),
        String.valueOf(PlainValues.of(requireNonNull(value))));
    return new Scope(
        connection, selection, filters, Map.copyOf(more), asOf, limits, narrowings, runner);
  }

  Scope asOf(LocalDate day) {
    return new Scope(
        connection, selection, filters, variables, requireNonNull(day), limits, narrowings, runner);
  }

  Scope narrowing(String tables, UnaryOperator<Scope> narrow) {
    Narrowing added = new Narrowing(Selection.normalized(tables), narrow);
    return with(Stream.concat(narrowings.stream(), Stream.of(added)).toList());
  }

  /** With the filters and limits of one table. */
  Scope forTable(TableName table) {
    Scope own = with(List.of());
    for (Narrowing narrowing : narrowings) {
      if (selection.matches(narrowing.pattern(), table)) {
        own = narrowing.narrow().apply(own);
      }
    }
    return own;
  }

  /** Fails at once if the filter for all tables lacks a variable. */
  Environment environment(LocalDateTime now) {
    Environment environment = new Environment(variables, asOf == null ? now : now.with(asOf));
    filter(environment);
    return environment;
  }

  Filter filter(Environment environment) {
    return filters.stream()
        .map(text -> Filter.parse(text, environment))
        .reduce(Filter.NONE, Filter::and);
  }

  /** Does the work on what is covered of one table, and turns its trouble into its result. */
  <T> T read(
      TableName name,
      Selection.Resolved tables,
      Environment environment,
      Pass.Listener listener,
      Function<Pass, T> work,
      BiFunction<Route, Problem, T> onProblem) {
    Scope own = forTable(name);
    Filter where = own.filter(environment);
    Workers workers = connection.workers();
    return connection
        .routes()
        .read(
            () -> tables.require(name),
            table -> {
              try (Cluster cluster = runner == null ? null : new ClusterRun(runner, workers)) {
                return work.apply(
                    new Pass(table, table.limitTo(own.limits, where), workers, cluster, listener));
              }
            },
            onProblem);
  }
}
