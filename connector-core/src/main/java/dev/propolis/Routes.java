package dev.propolis;

import static java.util.Objects.requireNonNull;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Catalog;
import dev.propolis.internal.hs2.HiveServer;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.result.Route;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The ways to a connection's tables, of which there is at least one. A table is read natively if it
 * can be, and otherwise through HiveServer2.
 */
record Routes(@Nullable Warehouse warehouse, @Nullable HiveServer server) {
  private static final int READ_ATTEMPTS = 2;

  Catalog catalog() {
    return warehouse != null ? warehouse.catalog() : requireNonNull(server);
  }

  /** Does some work on a table. A partition can be declined only once the work has begun. */
  <T> T withTable(TableName name, Function<Table, T> work, Consumer<Route> taken) {
    if (warehouse != null) {
      try {
        taken.accept(Route.NATIVE);
        return work.apply(warehouse.table(name.database(), name.name()));
      } catch (PropolisException e) {
        if (e.code() != ErrorCode.DECLINED || server == null) {
          throw e;
        }
      }
    }
    taken.accept(Route.HIVESERVER2);
    // The server has the last word on columns: a serde may know others than the metastore.
    return work.apply(requireNonNull(server).open(server.table(name.database(), name.name())));
  }

  /** As {@link #withTable}, but afresh if the table changes under the work. */
  <T> T withSteadyTable(TableName name, Function<Table, T> work, Consumer<Route> taken) {
    for (int attempt = 1; ; attempt++) {
      try {
        return withTable(name, work, taken);
      } catch (PropolisException e) {
        if (e.code() != ErrorCode.TABLE_CHANGED || attempt == READ_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** The route that is tried first. */
  Route first() {
    return warehouse != null ? Route.NATIVE : Route.HIVESERVER2;
  }

  /** Reads a table, and turns its trouble into its result. */
  <T> T read(
      Supplier<TableName> name, Function<Table, T> work, BiFunction<Route, Problem, T> onProblem) {
    AtomicReference<Route> taken = new AtomicReference<>(first());
    return Job.isolated(
        () -> withSteadyTable(name.get(), work, taken::set),
        problem -> onProblem.apply(taken.get(), problem));
  }

  void close() {
    if (server != null) {
      server.close();
    }
    if (warehouse != null) {
      warehouse.catalog().close();
      try {
        warehouse.storage().close();
      } catch (IOException e) {
        throw new PropolisException(
            ErrorCode.STORAGE_ERROR, "A file system could not be closed: " + e.getMessage(), e);
      }
    }
  }
}
