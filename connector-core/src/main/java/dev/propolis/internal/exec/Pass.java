package dev.propolis.internal.exec;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.Splits;
import dev.propolis.internal.source.Table;
import dev.propolis.result.Plan;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a table. Each split gets a state of its own, and the states are merged in table
 * order, so the result is the same on any number of threads.
 *
 * @param table the table
 * @param where the rows to keep
 * @param workers the threads
 * @param listener told how the pass is going
 */
public record Pass(Table table, Filter where, Workers workers, Listener listener) {
  /** Follows a pass. */
  public interface Listener {
    Listener NONE =
        new Listener() {
          @Override
          public void rowsRead(long count) {}

          @Override
          public void advanced(double share) {}
        };

    /** Called by any thread. */
    void rowsRead(long count);

    /** Called as each split is merged, with its share of the table. */
    void advanced(double share);
  }

  /** The state of the rows that passed the filter, and their number. */
  public record Outcome<A>(A state, long rowCount) {}

  private record Part<A>(Split split, A state, long rowCount) {}

  /**
   * Reads the table.
   *
   * @param needed true at least for the rows that the state cares about; it only prunes partitions
   * @param fields the fields that the state reads
   * @param stateBytes roughly what one thread needs, or 0 if that is little
   * @param afterMerge given each split, and the state of all rows up to its end
   */
  public <A extends Accumulator<A>> Outcome<A> run(
      Filter needed,
      List<Field> fields,
      Supplier<A> newState,
      long stateBytes,
      BiConsumer<Split, A> afterMerge) {

    A total = newState.get();
    try (Splits splits = table.splits(where, needed, fields)) {
      long rowCount =
          forEach(
              splits,
              newState,
              stateBytes,
              (split, state) -> {
                total.merge(state);
                splits.finished(split);
                afterMerge.accept(split, total);
              });
      splits.finishedAll();
      return new Outcome<>(total, rowCount);
    }
  }

  /** Hands over each split with its state, in table order, and returns the number of rows. */
  public <A extends Accumulator<A>> long forEach(
      Splits splits, Supplier<A> newState, long stateBytes, BiConsumer<Split, A> action) {
    long rowCount = 0;
    try (Lookahead<Part<A>> parts =
        workers.compute(splits, split -> accumulate(split, newState.get()), stateBytes)) {
      while (parts.hasNext()) {
        Part<A> part = parts.next();
        action.accept(part.split(), part.state());
        rowCount += part.rowCount();
        listener.advanced(part.split().share());
      }
    }
    return rowCount;
  }

  /** What {@link #run} would read. Only directories and footers are. */
  public Plan.TablePlan explain(
      Filter needed, List<Field> fields, Masking masking, @Nullable String referencedBy) {
    long bytes = table.measure(where, needed, fields);
    List<String> partitions =
        table.partitionNames(where.and(needed)).stream()
            .map(name -> requireNonNull(masking.showPlace(name)))
            .toList();
    return new Plan.TablePlan(
        table.database(),
        table.name(),
        table.route(),
        null,
        referencedBy,
        table.isPartial(),
        fields.stream().map(Field::name).toList(),
        partitions,
        table.filesRead(),
        bytes);
  }

  private <A extends Accumulator<A>> Part<A> accumulate(Split split, A state) {
    long rowCount = 0;
    try (Split.Reader reader = split.open()) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {

        state.add(batch);
        rowCount += batch.size();
        listener.rowsRead(reader.rowsDecoded());
      }
    }
    state.finish();
    return new Part<>(split, state, rowCount);
  }
}
