package dev.propolis.spark;

import dev.propolis.spi.Runner;
import java.nio.file.Path;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;

/** The process in which a task runs. */
final class Executor {
  private Executor() {}

  /** Tasks share a fifth of the heap, which is half of what Spark leaves to users' code. */
  static Runner.Machine machine() {
    Runtime runtime = Runtime.getRuntime();
    int cores = SparkEnv.get().conf().getInt("spark.executor.cores", runtime.availableProcessors());
    return new Runner.Machine(
        runtime.maxMemory() / 5 / cores, Path.of(SparkFiles.getRootDirectory()));
  }
}
