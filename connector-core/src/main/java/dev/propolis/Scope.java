package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.cluster.ClusterRun;
import dev.propolis.internal.exec.Cluster;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.expr.Environment;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.Limits;
import dev.propolis.internal.source.Table;
import dev.propolis.result.PlainValues;
import dev.propolis.spi.Runner;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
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
    @Nullable Runner runner) {
  static Scope of(HiveConnection connection, Selection selection) {
    return new Scope(connection, selection, List.of(), Map.of(), null, Limits.NONE, null);
  }

  Scope with(Selection other) {
    return new Scope(connection, other, filters, variables, asOf, limits, runner);
  }

  Scope with(Limits other) {
    return new Scope(connection, selection, filters, variables, asOf, other, runner);
  }

  Scope on(Runner other) {
    return new Scope(
        connection, selection, filters, variables, asOf, limits, requireNonNull(other));
  }

  Scope where(String filter) {
    Filter.checkSyntax(filter);
    return new Scope(
        connection,
        selection,
        Stream.concat(filters.stream(), Stream.of(filter)).toList(),
        variables,
        asOf,
        limits,
        runner);
  }

  Scope withVariable(String name, Object value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(
        name.strip().toLowerCase(Locale.ROOT),
        String.valueOf(PlainValues.of(requireNonNull(value))));
    return new Scope(connection, selection, filters, Map.copyOf(more), asOf, limits, runner);
  }

  Scope asOf(LocalDate day) {
    return new Scope(
        connection, selection, filters, variables, requireNonNull(day), limits, runner);
  }

  Environment environment(LocalDateTime now) {
    return new Environment(variables, asOf == null ? now : now.with(asOf));
  }

  Filter filter(Environment environment) {
    return filters.stream()
        .map(text -> Filter.parse(text, environment))
        .reduce(Filter.NONE, Filter::and);
  }

  /** Does the work on one table. */
  <T> T read(Table table, Filter where, Pass.Listener listener, Function<Pass, T> work) {
    Workers workers = connection.workers();
    try (Cluster cluster = runner == null ? null : new ClusterRun(runner, workers)) {
      return work.apply(new Pass(table, table.limitTo(limits, where), workers, cluster, listener));
    }
  }
}
