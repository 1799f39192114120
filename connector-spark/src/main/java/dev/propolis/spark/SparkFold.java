package dev.propolis.spark;

import dev.propolis.spi.Runner;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.util.TaskCompletionListener;
import scala.Function1;
import scala.Tuple2;

/**
 * The tasks of one fold. Their states and their blocks go into one shuffle, so the files are read
 * once. The states are merged at once, and the blocks wait there for questions.
 */
final class SparkFold implements Runner.Folded {
  private final JavaPairRDD<Long, byte[]> shuffled;
  private final Level first;
  private final int taskCount;
  private final List<List<byte[]>> states = new ArrayList<>();
  // Spark holds it weakly, and tasks that are run again still report to it.
  private final TaskEnds ends;
  // The top of the tree, from which all its shuffles are found.
  private JavaPairRDD<Long, byte[]> merged;

  private SparkFold(
      JavaSparkContext spark,
      List<List<byte[]>> groups,
      Runner.Task task,
      Runner.Listener listener) {
    List<byte[]> inputs = groups.stream().flatMap(List::stream).toList();
    taskCount = inputs.size();
    ends = new TaskEnds(listener);
    spark.sc().register(ends);
    first =
        new Level(
            groups.stream().mapToInt(List::size).toArray(),
            Runner.BUCKETS,
            spark.defaultParallelism());
    shuffled = read(spark, inputs, task, ends).repartitionAndSortWithinPartitions(first);
    merged = shuffled;
  }

  static SparkFold of(
      JavaSparkContext spark,
      List<List<byte[]>> groups,
      Runner.Task task,
      Runner.Merger merger,
      Runner.Listener listener) {
    SparkFold fold = new SparkFold(spark, groups, task, listener);
    boolean isMade = false;
    try {
      fold.merge(merger, spark.defaultParallelism());
      isMade = true;
      return fold;
    } finally {
      if (!isMade) {
        fold.close();
      }
    }
  }

  private void merge(Runner.Merger merger, int parallelism) {
    Level level = first;
    merged = merged(partitions(new Kept(level, false)), level, merger);
    while (!level.isLast()) {
      level = new Level(level.nodesByGroup(), 0, parallelism);
      merged =
          merged(
              JavaRDD.fromRDD(
                  merged.repartitionAndSortWithinPartitions(level).rdd(), merged.classTag()),
              level,
              merger);
    }
    Iterator<byte[]> collected =
        taskCount == 0 ? Collections.emptyIterator() : merged.values().collect().iterator();
    for (int count : level.nodesByGroup()) {
      states.add(Stream.generate(collected::next).limit(count).toList());
    }
  }

  private static JavaPairRDD<Long, byte[]> read(
      JavaSparkContext spark, List<byte[]> inputs, Runner.Task task, TaskEnds ends) {
    List<Tuple2<Integer, byte[]>> numbered =
        IntStream.range(0, inputs.size()).mapToObj(i -> new Tuple2<>(i, inputs.get(i))).toList();
    return spark
        .parallelize(numbered, Math.max(1, inputs.size()))
        .flatMapToPair(input -> {
          int number = input._1();
          Runner.Output output = task.run(input._2(), Executor.machine());
          TaskContext.get()
              .addTaskCompletionListener((TaskCompletionListener) ended -> output.close());
          ends.add(Map.of(number, output.rowsRead()));
          int[] made = new int[Runner.BUCKETS];
          return Stream.concat(
                  Stream.of(new Tuple2<>(Level.stateKey(number), output.state())),
                  SparkRunner.stream(output.blocks())
                      .map(block ->
                          new Tuple2<>(
                              Level.blockKey(block.getKey(), number, made[block.getKey()]++),
                              block.getValue())))
              .iterator();
        });
  }

  private static JavaPairRDD<Long, byte[]> merged(
      JavaRDD<Tuple2<Long, byte[]>> sorted, Level level, Runner.Merger merger) {
    return sorted.mapPartitionsToPair(states -> level.merge(states, merger));
  }

  private record Kept(Level level, boolean buckets)
      implements Function1<Object, Object>, Serializable {
    @Override
    public Object apply(Object partition) {
      return level.isBucket((Integer) partition) == buckets;
    }
  }

  private JavaRDD<Tuple2<Long, byte[]>> partitions(Kept kept) {
    return JavaRDD.fromRDD(PartitionPruningRDD.create(shuffled.rdd(), kept), shuffled.classTag());
  }

  /** One partition for each bucket. */
  JavaRDD<byte[]> buckets() {
    return partitions(new Kept(first, true)).map(Tuple2::_2);
  }

  int taskCount() {
    return taskCount;
  }

  @Override
  public List<List<byte[]>> states() {
    return states;
  }

  @Override
  public void close() {
    if (!shuffled.context().isStopped()) {
      merged.rdd().cleanShuffleDependencies(false);
    }
  }
}
