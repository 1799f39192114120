package dev.propolis.internal.exec;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.source.FileTable;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Split;
import dev.propolis.internal.source.Splits;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.source.TableFiles;
import dev.propolis.result.Plan;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a table. Each split gets a state of its own, and the states are merged in table
 * order, so the result is the same on any number of threads.
 *
 * @param table the table
 * @param where the rows to keep
 * @param workers the threads
 * @param cluster reads in their place, if the table has files and no limit cuts a partition short
 * @param listener told how the pass is going
 */
public record Pass(
    Table table, Filter where, Workers workers, @Nullable Cluster cluster, Listener listener) {
  public Pass {
    cluster = table instanceof FileTable && !table.limits().cutsPartitions() ? cluster : null;
  }

  /** Another pass over the same table. */
  public Pass again(Filter otherWhere, Listener otherListener) {
    return new Pass(table, otherWhere, workers, cluster, otherListener);
  }

  /** Lists the partitions in which a filter could be true. The table must have files. */
  public TableFiles list(Filter filter) {
    FileTable files = (FileTable) table;
    return cluster == null ? files.list(filter) : cluster.list(files, filter);
  }

  public PartitionReader readerOf(TableFiles files) {
    return cluster == null ? new ThreadReader(this, files) : cluster.reader(this);
  }

  /** Follows a pass. */
  public interface Listener {
    Listener NONE = count -> {};

    /** Called by any thread. */
    void rowsRead(long count);

    /** Called as each split is merged, with its share of the table. */
    default void advanced(double share) {}
  }

  /** The state of the rows that passed the filter, and their number. */
  public record Outcome<A>(A state, long rowCount) {}

  /** The same, for one split. */
  public record Part<A>(Split split, A state, long rowCount) {}

  /** Is shown where the rows lie, so that some of them can be fetched afterwards. */
  public interface Follower<A> {
    /** Given each split, and the state of all rows up to its end. */
    default void merged(Split split, A total) {}

    /** In place of that, if a cluster reads. */
    default void listed(TableFiles files) {}
  }

  /** Reads these fields in all rows that pass the filter. */
  public <A extends Accumulator<A>> Outcome<A> run(List<Field> fields, States<A> states) {
    return run(Filter.NONE, fields, states, new Follower<>() {});
  }

  /**
   * Reads the table.
   *
   * @param needed true at least for the rows that the state cares about; it only prunes partitions
   * @param fields the fields that the state reads
   */
  public <A extends Accumulator<A>> Outcome<A> run(
      Filter needed, List<Field> fields, States<A> states, Follower<A> follower) {
    if (cluster != null) {
      TableFiles files = list(where.and(needed));
      files.warn();
      files.countAsPass();
      follower.listed(files);
      PartitionReader.Reading<A> read =
          cluster.reader(this).readTogether(files.parts(), fields, states);
      read.warnings().forEach(table::warn);
      return new Outcome<>(read.state(), read.rowCount());
    }
    A total = states.newState().get();
    try (Splits splits = table.splits(where, needed, fields)) {
      long rowCount =
          forEach(
              splits,
              states,
              part -> {
                total.merge(part.state());
                splits.finished(part.split());
                follower.merged(part.split(), total);
              });
      splits.finishedAll();
      return new Outcome<>(total, rowCount);
    }
  }

  /** Hands over each split with its state, in table order, and returns the number of rows. */
  public <A extends Accumulator<A>> long forEach(
      Splits splits, States<A> states, Consumer<Part<A>> action) {
    long rowCount = 0;
    try (Lookahead<Part<A>> parts =
        workers.compute(
            splits, split -> accumulate(split, states.newState().get()), states.bytes())) {
      while (parts.hasNext()) {
        Part<A> part = parts.next();
        action.accept(part);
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
