package dev.propolis;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.Limits;
import dev.propolis.spi.Runner;
import java.time.LocalDate;

/**
 * A job that reads rows. Each refinement returns a new job.
 *
 * @param <J> the kind of job
 * @param <R> its result
 */
public abstract sealed class ReadingJob<J, R> extends Job<R> permits Profile, CheckingJob {
  final Scope scope;

  ReadingJob(Scope scope) {
    this.scope = scope;
  }

  abstract J with(Scope other);

  /**
   * Covers only these tables. A name may hold {@code *} and {@code ?}. On a datastore it is a
   * table's; on a connection it is {@code database.table}, or a whole {@code database}.
   */
  public J tables(String... patterns) {
    return with(scope.with(scope.selection().withPatterns(patterns)));
  }

  /** Leaves out these tables, which are named as in {@link #tables}. */
  public J exclude(String... patterns) {
    return with(scope.with(scope.selection().without(patterns)));
  }

  /**
   * Keeps only the rows for which a predicate is true, besides any given before.
   *
   * @throws PropolisException if the predicate is malformed
   */
  public J where(String filter) {
    return with(scope.where(filter));
  }

  /** As {@link #where(String)}, for the tables that match a pattern. */
  public J where(String tables, String filter) {
    Filter.checkSyntax(filter);
    return with(scope.narrowing(tables, own -> own.where(filter)));
  }

  /** Gives a variable, which expressions name in double braces, its value. */
  public J variable(String name, Object value) {
    return with(scope.withVariable(name, value));
  }

  /**
   * Reads on a cluster. A table that is read through HiveServer2, or under {@link #maxBytes} or
   * {@link #maxRecordsPerPartition}, is still read here.
   */
  public J on(Runner runner) {
    return with(scope.on(runner));
  }

  /** Runs as if today were that day. */
  public J asOf(LocalDate today) {
    return with(scope.asOf(today));
  }

  /** Reads only the last partitions that the filter leaves, in the order of their values. */
  public J latestPartitions(long count) {
    return with(scope.latestPartitions(positive(count, "latestPartitions")));
  }

  /** As {@link #latestPartitions(long)}, for the tables that match a pattern. */
  public J latestPartitions(String tables, long count) {
    positive(count, "latestPartitions");
    return with(scope.narrowing(tables, own -> own.latestPartitions(count)));
  }

  /** Reads only the first rows of each partition that pass the filter. */
  public J maxRecordsPerPartition(long count) {
    return limited(positive(count, "maxRecordsPerPartition"), scope.limits().bytes());
  }

  /** Stops reading a table before its data would pass this many bytes. */
  public J maxBytes(long bytes) {
    return limited(scope.limits().recordsPerPartition(), positive(bytes, "maxBytes"));
  }

  private J limited(long records, long bytes) {
    return with(scope.with(new Limits(scope.limits().latestPartitions(), records, bytes, false)));
  }

  private static long positive(long limit, String name) {
    if (limit < 1) {
      throw ConnectionSettings.invalid(name + " must be at least 1, but is " + limit);
    }
    return limit;
  }
}
