package dev.propolis.internal.exec;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a connection may use.
 *
 * @param spillBytes the most that may be spilled; absent for half of the directory's free space
 */
public record Allowance(
    int threads,
    long memoryBytes,
    Path spillDirectory,
    @Nullable Long spillBytes,
    boolean isOnCluster) {
  /** What to do about a lack of disk. A connection's settings do not reach a cluster. */
  String advice(String onOneMachine) {
    return isOnCluster
        ? "Give the executors more disk, or narrow the check with a filter."
        : onOneMachine;
  }

  long spillLimit() {
    return spillBytes != null ? spillBytes : spillDirectory.toFile().getUsableSpace() / 2;
  }
}
