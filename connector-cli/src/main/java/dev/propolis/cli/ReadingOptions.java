package dev.propolis.cli;

import dev.propolis.ReadingJob;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that narrow what a profile or a scan reads. */
final class ReadingOptions {
  @Option(names = "--where", paramLabel = "EXPR", description = RowOptions.WHERE)
  private @Nullable String where;

  @Mixin private Variables variables = new Variables();

  @Option(
      names = "--latest-partitions",
      paramLabel = "N",
      description = "Only each table's last partitions.")
  private long latestPartitions = Long.MAX_VALUE;

  @Option(
      names = "--max-records",
      paramLabel = "N",
      description = "Only the first rows of each partition.")
  private long maxRecords = Long.MAX_VALUE;

  @Option(
      names = "--max-bytes",
      paramLabel = "SIZE",
      converter = Size.class,
      description = "At most this much of each table, such as 10g.")
  private long maxBytes = Long.MAX_VALUE;

  <J extends ReadingJob<J, ?>> J applyTo(J job) {
    return variables
        .applyTo(where == null ? job : job.where(where))
        .latestPartitions(latestPartitions)
        .maxRecordsPerPartition(maxRecords)
        .maxBytes(maxBytes);
  }
}
