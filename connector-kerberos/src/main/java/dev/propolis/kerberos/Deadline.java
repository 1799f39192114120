package dev.propolis.kerberos;

import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The moment by which one call must end, however many exchanges it takes. */
record Deadline(long nanoTime) {
  private static final Duration LONGEST = Duration.ofDays(1);

  static Deadline after(Duration timeout) {
    Duration bounded = timeout.compareTo(LONGEST) > 0 ? LONGEST : timeout;
    return new Deadline(System.nanoTime() + bounded.toNanos());
  }

  /** An equal share of the time left, so that a silent server leaves time for the others. */
  Deadline share(int attempts) {
    return new Deadline(System.nanoTime() + nanosLeft() / attempts);
  }

  long nanosLeft() {
    return nanoTime - System.nanoTime();
  }

  /** A time-out for a socket; never zero, which would mean no limit. */
  int socketMillis() throws SocketTimeoutException {
    long millis = TimeUnit.NANOSECONDS.toMillis(nanosLeft());
    if (millis <= 0) {
      throw new SocketTimeoutException("timed out");
    }
    return (int) millis;
  }
}
