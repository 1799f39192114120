package dev.propolis.spi;

import dev.propolis.error.PropolisException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A cluster that reads in place of the connection's threads. It moves bytes between functions, and
 * knows nothing of tables or rules.
 *
 * <p>Each call comes on a thread of its own, and must cancel its work when that is interrupted. A
 * function may be run more than once for one input, but only one of its results may count. The
 * functions hold secrets, so they must not be shown or logged.
 */
public interface Runner {
  /** How many buckets keys are dealt into. */
  int BUCKETS = 256;

  /**
   * Runs a task for each input, and merges the states of each group in the order of its inputs.
   *
   * @param title what is being done, for people to read
   * @throws PropolisException what a task threw, or else why the cluster gave up
   */
  Folded fold(String title, List<List<byte[]>> groups, Task task, Merger merger, Listener listener);

  /** Reduces each bucket of some folds' blocks, and merges the results in any order. */
  byte[] reduce(String title, List<Folded> folds, Reducer reducer, Merger merger);

  /** What a function may use of the machine that it runs on, besides one processor. */
  record Machine(long memoryBytes, Path spillDirectory) {}

  /** Reads one input. */
  interface Task extends Serializable {
    Output run(byte[] input, Machine machine);
  }

  /** What a task made. */
  interface Output extends AutoCloseable {
    byte[] state();

    long rowsRead();

    /** Each block with its bucket. There may be more than the memory holds. */
    Iterator<Map.Entry<Integer, byte[]>> blocks();

    @Override
    void close();
  }

  /** Makes one state of several. */
  interface Merger extends Serializable {
    byte[] merge(List<byte[]> states, Machine machine);
  }

  /** Is given all blocks of one bucket, those of each fold in the order in which they were made. */
  interface Reducer extends Serializable {
    byte[] reduce(Iterator<byte[]> blocks, Machine machine);
  }

  /** Told by any thread of each task that ends, and again if it has to be run again. */
  interface Listener {
    /** Inputs are numbered through all groups. */
    void taskEnded(int input, long rowsRead);
  }

  /** The outcome of a fold. The cluster keeps its blocks until it is closed. */
  interface Folded extends AutoCloseable {
    /** For each group, the few states that are left to be merged. */
    List<List<byte[]>> states();

    @Override
    void close();
  }
}
