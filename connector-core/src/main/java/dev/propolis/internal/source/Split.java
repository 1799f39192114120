package dev.propolis.internal.source;

import dev.propolis.batch.Batch;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a table: the work that one thread does in one go. */
public interface Split {
  /** Roughly how much of its table this is, from 0 to 1; 0 if that is unknown. */
  double share();

  Reader open();

  /** The batches of a split, with only the rows that pass the filter. */
  interface Reader extends AutoCloseable {
    /** The next batch, which may be empty and spoils the one before, or null at the end. */
    @Nullable Batch next();

    /** The rows behind the latest batch, before the filter. */
    int rowsDecoded();

    @Override
    void close();
  }
}
