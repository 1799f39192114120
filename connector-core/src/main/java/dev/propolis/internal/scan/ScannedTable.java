package dev.propolis.internal.scan;

import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.result.Snapshot;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table, during its scan.
 *
 * @param isOnCluster whether a cluster reads it, or this is a machine of that cluster
 * @param history reads its earlier runs, the oldest first; absent without a store
 */
public record ScannedTable(
    Pass pass,
    ScanSettings settings,
    Masking masking,
    Samples samples,
    boolean isOnCluster,
    @Nullable Supplier<List<Snapshot>> history) {
  static ScannedTable of(
      Pass pass, ScanSettings settings, @Nullable Supplier<List<Snapshot>> history) {
    return of(pass, settings, pass.cluster() != null, history);
  }

  static ScannedTable of(
      Pass pass,
      ScanSettings settings,
      boolean isOnCluster,
      @Nullable Supplier<List<Snapshot>> history) {
    Masking masking = settings.privacy().of(pass.table());
    return new ScannedTable(
        pass, settings, masking, Samples.of(pass, masking), isOnCluster, history);
  }
}
