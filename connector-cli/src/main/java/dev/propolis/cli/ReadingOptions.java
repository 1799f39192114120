package dev.propolis.cli;

import dev.propolis.ReadingJob;
import dev.propolis.Run;
import dev.propolis.store.Store;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that narrow what is read of each table. */
final class ReadingOptions {
  @Mixin private FilterOptions filter = new FilterOptions();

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

  Run nightly(Store store, Tables tables, Source source) {
    Run run = applyTo(source.hive().nightly(store), tables, source);
    return source.settings().duration("retention").map(run::retention).orElse(run);
  }

  void requireWholePartitions() {
    Usage.require(
        maxRecords == Long.MAX_VALUE && maxBytes == Long.MAX_VALUE,
        "Incremental work keeps whole partitions, so it takes neither --max-records nor --max-bytes.");
  }

  <J extends ReadingJob<J, ?>> J applyTo(J job, Tables tables, Source source) {
    J narrowed =
        filter
            .applyTo(tables.applyTo(job, source.settings()))
            .latestPartitions(latestPartitions)
            .maxRecordsPerPartition(maxRecords)
            .maxBytes(maxBytes);
    for (Window window : windows(source)) {
      narrowed = window.applyTo(narrowed);
    }
    return narrowed;
  }

  /** The settings' entries, without what an option replaces. */
  List<Window> windows(Source source) {
    return source.connection().tables().stream()
        .map(Window::of)
        .map(window ->
            new Window(
                window.match(),
                filter.isGiven() ? null : window.where(),
                latestPartitions == Long.MAX_VALUE ? window.latestPartitions() : null))
        .toList();
  }
}
