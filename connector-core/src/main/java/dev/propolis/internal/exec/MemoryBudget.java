package dev.propolis.internal.exec;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;

/** The memory that states which grow with the rows may hold, shared by a connection's runs. */
public final class MemoryBudget {
  private final long limit;
  private long used;

  public MemoryBudget(long limit) {
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  public Lease lease() {
    return new Lease();
  }

  /** One user's part of the budget. Closing gives all of it back. */
  public final class Lease implements AutoCloseable {
    private long held;
    private boolean closed;

    private Lease() {}

    /** Once this has failed the lease is closed, so that others can use its memory at once. */
    public void take(long bytes) {
      synchronized (MemoryBudget.this) {
        if (closed || used + bytes > limit) {
          close();
          throw new PropolisException(
              ErrorCode.MEMORY_LIMIT,
              "The keys need more than the "
                  + Wording.count(limit, "byte")
                  + " of memory allowed. Raise memory (--memory) and the heap, or narrow the check with a filter.");
        }
        held += bytes;
        used += bytes;
      }
    }

    @Override
    public void close() {
      synchronized (MemoryBudget.this) {
        used -= held;
        held = 0;
        closed = true;
      }
    }
  }
}
