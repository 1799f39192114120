package dev.propolis.spark;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.spi.Runner;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterators;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Has Spark's executors do a job's reading. It is thread-safe, and needs no closing.
 *
 * <pre>{@code
 * ProfileResult profile = sales.profile().on(SparkRunner.of(spark)).run();
 * }</pre>
 */
public final class SparkRunner implements Runner {
  // Spark 3.5 has no error class for it.
  private static final Pattern CANCELLED_JOB = Pattern.compile("Job \\d+ cancelled");

  // Only Spark's Java API is used, since Scala's collections differ between Spark 3.5 and 4.
  private final JavaSparkContext spark;

  private SparkRunner(SparkContext context) {
    this.spark = JavaSparkContext.fromSparkContext(context);
  }

  /** A runner on a session's cluster. Spark Connect's sessions have none. */
  public static SparkRunner of(SparkSession session) {
    return new SparkRunner(session.sparkContext());
  }

  @Override
  public Folded fold(
      String title, List<List<byte[]>> groups, Task task, Merger merger, Listener listener) {
    return run(title, () -> SparkFold.of(spark, groups, task, merger, listener));
  }

  @Override
  public byte[] reduce(String title, List<Folded> folds, Reducer reducer, Merger merger) {
    List<SparkFold> sources = folds.stream().map(SparkFold.class::cast).toList();
    int readTasks = sources.stream().mapToInt(SparkFold::taskCount).sum();
    return run(
        title,
        () ->
            sources.stream()
                .map(SparkFold::buckets)
                .reduce(SparkRunner::zipped)
                .orElseThrow()
                .mapPartitions(
                    blocks -> List.of(reducer.reduce(blocks, Executor.machine())).iterator())
                // A small table's buckets are not worth a task each.
                .coalesce(Math.max(spark.defaultParallelism(), readTasks))
                .treeReduce((a, b) -> merger.merge(List.of(a, b), Executor.machine())));
  }

  private static JavaRDD<byte[]> zipped(JavaRDD<byte[]> first, JavaRDD<byte[]> second) {
    return first.zipPartitions(second, (a, b) -> Stream.concat(stream(a), stream(b)).iterator());
  }

  static <T> Stream<T> stream(Iterator<T> items) {
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items, 0), false);
  }

  /** Cancels by a tag, so that the host's job group and scheduler pool stay in force. */
  private <T> T run(String title, Callable<T> action) {
    String tag = "propolis-" + UUID.randomUUID();
    SparkContext context = spark.sc();
    context.addJobTag(tag);
    context.setInterruptOnCancel(true);
    context.setJobDescription("Propolis: " + title);
    try {
      return action.call();
    } catch (InterruptedException e) {
      context.cancelJobsWithTag(tag);
      throw new PropolisException(ErrorCode.CANCELLED, "The run was cancelled.", e);
    } catch (Exception e) {
      throw explained(e);
    }
  }

  private PropolisException explained(Exception failure) {
    if (spark.sc().isStopped()) {
      return new PropolisException(ErrorCode.CANCELLED, "Spark has been stopped.", failure);
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof PropolisException known) {
        return known;
      }
    }
    String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    if (CANCELLED_JOB.matcher(reason).find()) {
      return new PropolisException(ErrorCode.CANCELLED, "The run was cancelled in Spark.", failure);
    }
    return new PropolisException(
        ErrorCode.CLUSTER_FAILED,
        "Spark gave up (" + reason + "). The executors' logs say more.",
        failure);
  }
}
