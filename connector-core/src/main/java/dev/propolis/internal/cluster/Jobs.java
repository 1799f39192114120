package dev.propolis.internal.cluster;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.source.Loans;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.spi.Runner;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Calls a runner, and meanwhile keeps the loans alive and watches for the end of the run. */
final class Jobs implements AutoCloseable {
  private static final long WATCH_MILLIS = 200;

  private final Runner runner;
  private final Workers workers;
  private final Loans loans = new Loans();

  Jobs(Runner runner, Workers workers) {
    this.runner = runner;
    this.workers = workers;
  }

  Workers workers() {
    return workers;
  }

  Loans loans() {
    return loans;
  }

  Runner.Folded fold(
      String title,
      List<List<byte[]>> groups,
      Runner.Task task,
      Runner.Merger merger,
      Runner.Listener listener) {
    return await(() -> runner.fold(title, groups, task, merger, listener));
  }

  /** A fold in which nothing is merged. */
  Runner.Folded scatter(String title, List<byte[]> inputs, Runner.Task task) {
    return fold(
        title,
        inputs.stream().map(List::of).toList(),
        task,
        (only, machine) -> only.get(0),
        (input, rows) -> {});
  }

  List<byte[]> map(String title, List<byte[]> inputs, Runner.Task task) {
    try (Runner.Folded folded = scatter(title, inputs, task)) {
      return folded.states().stream().map(only -> only.get(0)).toList();
    }
  }

  byte[] reduce(
      String title, List<Runner.Folded> folds, Runner.Reducer reducer, Runner.Merger merger) {
    return await(() -> runner.reduce(title, folds, reducer, merger));
  }

  private <T> T await(Callable<T> job) {
    FutureTask<T> call = new FutureTask<>(job);
    Thread thread = Workers.daemon("propolis-cluster", call);
    thread.start();
    try {
      while (!call.isDone() && !workers.isClosed()) {
        loans.renewIfDue();
        thread.join(WATCH_MILLIS);
      }
      // Closing also cancels the tokens, which is no fault of the table's.
      if (workers.isClosed()) {
        throw new PropolisException(ErrorCode.CANCELLED, "The connection is closed.");
      }
      return Lookahead.resultOf(call);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    } finally {
      call.cancel(true);
    }
  }

  @Override
  public void close() {
    loans.close();
  }
}
