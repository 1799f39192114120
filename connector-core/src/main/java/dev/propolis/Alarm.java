package dev.propolis;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Interrupts the thread that set it, unless it is closed in time. */
final class Alarm implements AutoCloseable {
  private final Thread thread = Thread.currentThread();
  private final Future<?> timer;
  private boolean closed;
  private boolean rang;

  Alarm(ScheduledExecutorService timers, Duration after) {
    timer = timers.schedule(this::ring, after.toNanos(), TimeUnit.NANOSECONDS);
  }

  private synchronized void ring() {
    rang = !closed;
    if (rang) {
      thread.interrupt();
    }
  }

  synchronized boolean rang() {
    return rang;
  }

  /** Also takes back its interrupt. */
  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel(false);
    if (rang) {
      Thread.interrupted();
    }
  }
}
