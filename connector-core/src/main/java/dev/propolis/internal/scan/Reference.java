package dev.propolis.internal.scan;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Cluster;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.privacy.Privacy;
import dev.propolis.internal.source.FileTable;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.result.Plan;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table that a check refers to, perhaps on another connection. Its trouble costs only that check.
 */
public record Reference(
    String database, String name, Schema schema, Access access, Workers workers, Privacy privacy) {
  /** Finds references by name. */
  public interface Finder {
    /** Without a datastore, a bare name is of a table in the given database. */
    Reference find(@Nullable String datastore, String database, String table);
  }

  /** Does some work on the table, afresh if it changes meanwhile. */
  public interface Access {
    <T> T withTable(Function<Table, T> work);
  }

  /** The state of a reference's rows, and a way to show some of them. */
  public record Read<A>(A state, long rowCount, Samples samples) {}

  /**
   * Some rows and fields of a reference, and what is made of them.
   *
   * @param cluster that of the table whose check this is
   */
  public record Reading<A extends Accumulator<A>>(
      Reference reference,
      Filter filter,
      List<Field> fields,
      @Nullable Cluster cluster,
      Supplier<States<A>> states) {

    public Read<A> read() {
      return read(cluster, states.get());
    }

    /** Reads into another kind of state, which no cluster can make. */
    public <B extends Accumulator<B>> B readHere(Supplier<B> newState) {
      return read(null, new States<B>(newState, workshop -> newState, 0)).state();
    }

    private <B extends Accumulator<B>> Read<B> read(@Nullable Cluster where, States<B> kind) {
      return reference.withTable(table -> {
        if (!fields.stream().allMatch(field -> table.schema().field(field.name()).equals(field))) {
          throw new PropolisException(
              ErrorCode.SCHEMA_MISMATCH, "Its columns were altered during the scan. Run again.");
        }
        Pass pass = pass(table, where);
        Samples samples = Samples.of(pass, reference.privacy.of(table));
        Pass.Outcome<B> outcome =
            pass.run(Filter.NONE, fields, kind, samples.follower((state, position) -> true));
        return new Read<>(outcome.state(), outcome.rowCount(), samples);
      });
    }

    private Pass pass(Table table, @Nullable Cluster where) {
      return new Pass(table, filter, reference.workers, where, Pass.Listener.NONE);
    }

    /** Changes when the rows may have. A query tells nothing of that. */
    String version() {
      return reference.withTable(table ->
          table instanceof FileTable
              ? List.of(
                      reference,
                      filter,
                      pass(table, cluster).list(filter).version(),
                      reference.privacy.signature(reference.database, reference.name))
                  .toString()
              : UUID.randomUUID().toString());
    }

    Plan.TablePlan explain(String checkId) {
      return reference.withTable(table ->
          pass(table, null).explain(Filter.NONE, fields, reference.privacy.of(table), checkId));
    }
  }

  /** A figure of the reference, as text for a message. */
  public String showFigure(Collection<Field> from, Object figure) {
    return privacy.of(database, name, schema, List.of()).showFigure(from, figure);
  }

  private <T> T withTable(Function<Table, T> work) {
    return guarded(toString(), () -> access.withTable(work));
  }

  /** Turns trouble with a reference, even with its whole connection, into that of one check. */
  public static <T> T guarded(String name, Supplier<T> work) {
    try {
      return work.get();
    } catch (PropolisException e) {
      Cancellation.check();
      boolean ownTrouble =
          Set.of(ErrorCode.SPILL_LIMIT, ErrorCode.RULE_FAILED, ErrorCode.UNKNOWN_TABLE)
              .contains(e.code());
      throw ownTrouble
          ? e
          : new PropolisException(
              ErrorCode.REFERENCE_FAILED,
              "Cannot read the reference " + name + " (" + e.code() + "). " + e.getMessage(),
              e);
    }
  }

  @Override
  public String toString() {
    return database + "." + name;
  }
}
