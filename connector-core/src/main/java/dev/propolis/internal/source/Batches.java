package dev.propolis.internal.source;

import dev.propolis.batch.Batch;
import org.jspecify.annotations.Nullable;

/** The batches of a table, one after another on the caller's thread. */
public final class Batches implements AutoCloseable {
  private final Splits splits;
  private @Nullable Split current;
  private Split.@Nullable Reader reader;
  private boolean ended;

  public Batches(Splits splits) {
    this.splits = splits;
  }

  /** The next batch, which may be empty and spoils the one before, or null at the end. */
  public @Nullable Batch next() {
    Batch batch = reader == null ? null : reader.next();
    while (batch == null && !ended) {
      closeReader();
      if (current != null) {
        splits.finished(current);
      }
      if (splits.hasNext()) {
        current = splits.nextSmallest();
        reader = current.open();
        batch = reader.next();
      } else {
        splits.finishedAll();
        ended = true;
      }
    }
    return batch;
  }

  private void closeReader() {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  @Override
  public void close() {
    splits.close();
    closeReader();
  }
}
