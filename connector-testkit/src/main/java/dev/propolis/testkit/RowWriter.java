package dev.propolis.testkit;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes one data file. */
interface RowWriter extends Closeable {
  /** Appends a row whose values came from {@link Values#convert}. */
  void write(List<?> row) throws IOException;
}
