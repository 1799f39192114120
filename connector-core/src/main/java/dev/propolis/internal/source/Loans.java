package dev.propolis.internal.source;

import static java.util.stream.Collectors.toMap;

import dev.propolis.storage.Location;
import dev.propolis.storage.hadoop.HadoopOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The file systems that are lent to a cluster for the work on one table. */
public final class Loans implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Loans.class);
  // HDFS lets a token lapse after a day without renewal, unless it is set to less.
  private static final Duration RENEWAL = Duration.ofMinutes(10);

  private record Lent(Warehouse.Lender lender, String fileSystem) {}

  private final Map<Lent, HadoopOptions.Loan> loans = new HashMap<>();
  private long renewedNanos = System.nanoTime();

  public Permit permit(FileTable table, Stream<Partition> partitions) {
    Warehouse.Lender lender = table.warehouse.lender();
    Map<String, HadoopOptions> fileSystems = new HashMap<>();
    partitions
        .filter(partition -> !partition.isLocal())
        .map(partition -> Location.parse(partition.location()).orElseThrow().fileSystem())
        .distinct()
        .forEach(fileSystem ->
            fileSystems.put(
                fileSystem,
                loans.computeIfAbsent(new Lent(lender, fileSystem), Loans::borrow).options()));
    Map<String, String> parameters =
        Stream.of(NativeTable.BY_INDEX, NativeTable.MINDS_CASE)
            .collect(toMap(key -> key, table.record::parameter));
    return new Permit(
        table.outline(parameters), table.access.settings(), lender.localPlaces(), fileSystems);
  }

  private static HadoopOptions.Loan borrow(Lent lent) {
    try {
      return lent.lender().remote().lend(lent.fileSystem() + "/");
    } catch (IOException e) {
      throw Failures.of(lent.fileSystem(), e);
    }
  }

  /** A token that lapses all the same fails the tasks that need it. */
  public void renewIfDue() {
    if (System.nanoTime() - renewedNanos > RENEWAL.toNanos()) {
      renewedNanos = System.nanoTime();
      loans.forEach((lent, loan) -> attempt("renew", lent, loan::renew));
    }
  }

  @Override
  public void close() {
    // A cancelled run must give its tokens back too, and Hadoop makes no call while interrupted.
    boolean interrupted = Thread.interrupted();
    loans.forEach((lent, loan) -> attempt("cancel", lent, loan));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static void attempt(String verb, Lent lent, AutoCloseable call) {
    try {
      call.close();
    } catch (Exception e) {
      // Hadoop's message would spell out the token's identifier.
      LOG.warn(
          "Cannot {} the delegation token for {}: {}",
          verb,
          lent.fileSystem(),
          e.getClass().getName());
    }
  }
}
