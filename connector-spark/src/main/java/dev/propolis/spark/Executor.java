package dev.propolis.spark;

import dev.propolis.spi.Runner;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkFiles;

/** The process in which a task runs. */
final class Executor {
  private Executor() {}

  /** Tasks share a fifth of the heap, which is half of what Spark leaves to users' code. */
  static Runner.Machine machine() {
    Runtime runtime = Runtime.getRuntime();
    SparkConf conf = SparkEnv.get().conf();
    // Unless it is told, an executor has one core there, and all of the machine's elsewhere.
    boolean hasOneCore = conf.get("spark.master", "").matches("yarn|k8s:.*");
    int cores = conf.getInt("spark.executor.cores", hasOneCore ? 1 : runtime.availableProcessors());
    int tasks = Math.max(1, cores / conf.getInt("spark.task.cpus", 1));
    return new Runner.Machine(
        runtime.maxMemory() / 5 / tasks, Path.of(SparkFiles.getRootDirectory()));
  }
}
