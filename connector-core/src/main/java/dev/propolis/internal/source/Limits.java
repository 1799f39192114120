package dev.propolis.internal.source;

/**
 * Bounds on what is read of one table. {@code Long.MAX_VALUE} stands for none.
 *
 * @param countsAllColumns whether unread columns count as bytes too, so that passes over different
 *     columns stop at the same row
 */
public record Limits(
    long latestPartitions, long recordsPerPartition, long bytes, boolean countsAllColumns) {
  public static final Limits NONE =
      new Limits(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, false);

  public boolean limitsRecords() {
    return recordsPerPartition < Long.MAX_VALUE;
  }

  /** Whether a partition may be read in part, which can only be done in order. */
  public boolean cutsPartitions() {
    return limitsRecords() || bytes < Long.MAX_VALUE;
  }

  public Limits forSeveralPasses() {
    return new Limits(latestPartitions, recordsPerPartition, bytes, true);
  }
}
