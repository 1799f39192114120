package dev.propolis.format.parquet;

import dev.propolis.batch.Column;
import dev.propolis.format.FormatException;
import java.io.IOException;

/** Reads one top-level column of one row group. */
interface ColumnReader {
  /** How many rows {@link #read} can give at once, which is at least one. */
  int available() throws IOException;

  Column read(int rows) throws FormatException;

  default void skip(long rows) throws IOException {
    for (long left = rows; left > 0; ) {
      int step = (int) Math.min(left, available());
      read(step);
      left -= step;
    }
  }
}
