package dev.propolis.internal.exec;

import dev.propolis.internal.source.Lookahead;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The threads and memory of one connection. Threads are made when needed, and end when idle. */
public final class Workers implements AutoCloseable {
  private static final int WAITING_THREADS = 32;
  private static final long IDLE_SECONDS = 10;

  private final Allowance allowance;
  private final ExecutorService computing;
  private final ExecutorService waiting;
  private final ExecutorService fetching;
  private final Budget memory;
  private final Budget disk;

  public Workers(Allowance allowance) {
    this.allowance = allowance;
    this.computing = pool("propolis-compute-", allowance.threads());
    this.waiting = pool("propolis-io-", WAITING_THREADS);
    this.fetching = pool("propolis-fetch-", WAITING_THREADS);
    this.memory = new Budget(allowance::memoryBytes);
    this.disk = new Budget(allowance::spillLimit);
  }

  private static ExecutorService pool(String name, int threads) {
    AtomicInteger count = new AtomicInteger();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> daemon(name + count.incrementAndGet(), task));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** A thread that does not keep the host's JVM alive. */
  public static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    return thread;
  }

  /** For calls that mostly wait for storage or the metastore. They must not wait for each other. */
  public ExecutorService waiting() {
    return waiting;
  }

  /** For requests for byte ranges, which wait for no other task. */
  public ExecutorService fetching() {
    return fetching;
  }

  public Allowance allowance() {
    return allowance;
  }

  Budget memory() {
    return memory;
  }

  Budget disk() {
    return disk;
  }

  /** Computes on all threads, far enough ahead that one slow input does not idle the others. */
  public <I, T> Lookahead<T> compute(Iterator<I> inputs, Function<I, T> function) {
    return compute(inputs, function, 0);
  }

  /** The same, but on fewer threads if the memory does not hold that many bytes for each. */
  public <I, T> Lookahead<T> compute(Iterator<I> inputs, Function<I, T> function, long bytesEach) {
    int threads = allowance.threads();
    long fitting = Math.max(2, allowance.memoryBytes() / Math.max(1, bytesEach));
    return new Lookahead<>(
        inputs, function, computing, fitting < threads ? (int) fitting : 2 * threads + 1);
  }

  public boolean isClosed() {
    return computing.isShutdown();
  }

  @Override
  public void close() {
    for (ExecutorService pool : List.of(computing, waiting, fetching)) {
      pool.shutdownNow().forEach(queued -> ((Future<?>) queued).cancel(false));
    }
  }
}
