package dev.propolis.internal.source;

import static java.util.Objects.requireNonNull;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Cancellation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Applies a function to the next few inputs on other threads, and hands out the results in order.
 * Closing cancels what has not been taken.
 */
public final class Lookahead<T> implements Iterator<T>, AutoCloseable {
  private final Iterator<Callable<T>> calls;
  private final ExecutorService executor;
  private final int window;
  private final Deque<Future<T>> pending = new ArrayDeque<>();

  public <I> Lookahead(
      Iterator<I> inputs, Function<I, T> function, ExecutorService executor, int window) {
    this.calls =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return inputs.hasNext();
          }

          @Override
          public Callable<T> next() {
            I input = inputs.next();
            return () -> function.apply(input);
          }
        };
    this.executor = executor;
    this.window = window;
  }

  /** Consecutive parts of a list. */
  public static <I> Iterator<List<I>> inBatches(List<I> items, int size) {
    return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
        .mapToObj(from -> items.subList(from, Math.min(items.size(), from + size)))
        .iterator();
  }

  @Override
  public boolean hasNext() {
    try {
      while (pending.size() < window && calls.hasNext()) {
        pending.add(executor.submit(calls.next()));
      }
    } catch (RejectedExecutionException e) {
      throw new PropolisException(ErrorCode.CANCELLED, "The connection is closed.", e);
    }
    return !pending.isEmpty();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    T result = resultOf(pending.element());
    pending.remove();
    return result;
  }

  /** Waits for a task, and throws what it threw. */
  public static <T> T resultOf(Future<T> task) {
    try {
      Cancellation.check();
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    } catch (CancellationException e) {
      throw Cancellation.exception();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    }
  }

  @Override
  public void close() {
    pending.forEach(future -> future.cancel(true));
    pending.clear();
  }
}
