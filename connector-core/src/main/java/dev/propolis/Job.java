package dev.propolis;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.Problem;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.result.Plan;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Something that can be run, as often as wanted. Trouble with one table is part of the result. A
 * {@link PropolisException} is for what stops everything: an unknown database, an unreachable
 * metastore, or cancellation.
 *
 * @param <R> the result
 */
public abstract sealed class Job<R> permits Sync, ReadingJob, Inference {

  Job() {}

  abstract R execute(Tracker tracker);

  /** What a run would read, and what is wrong with it. Only directories and footers are read. */
  public abstract Plan explain();

  /** Runs and waits. Interrupting the thread cancels the run, and the thread stays interrupted. */
  public final R run() {
    return execute(new Tracker());
  }

  /** Runs in the background. */
  public final Running<R> start() {
    Tracker tracker = new Tracker();
    return new Running<>(() -> execute(tracker), tracker);
  }

  /** Does one table's work, and turns its trouble into its result. */
  static <T> T isolated(Supplier<T> work, Function<Problem, T> onProblem) {
    try {
      Cancellation.check();
      return work.get();
    } catch (PropolisException e) {
      if (e.code().stopsEverything()) {
        throw e;
      }
      return onProblem.apply(e.problem());
    } catch (OutOfMemoryError e) {
      // All that the table's work held is unreachable by now, so the other tables can go on.
      return onProblem.apply(
          new Problem(
              ErrorCode.MEMORY_LIMIT,
              null,
              "The heap ran out. Raise -Xmx, or use fewer threads or columns."));
    }
  }
}
