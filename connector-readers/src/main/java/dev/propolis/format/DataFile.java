package dev.propolis.format;

import dev.propolis.batch.Column;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import dev.propolis.type.Field;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** The footer of a Parquet or ORC file. It holds nothing open, and threads may share it. */
public interface DataFile {

  /** The top-level columns, with the names and types that they were written under. */
  List<Field> fields();

  /** False if the writer only numbered its columns. */
  boolean hasNames();

  /** The row groups or stripes, in file order. */
  List<Section> sections();

  /** What is promised about one of the {@link #fields} in a section, in the file's type. */
  default Extent extent(Section section, int fieldIndex) {
    return Extent.UNKNOWN;
  }

  /** What was odd about the values that have been decoded so far. */
  default List<String> warnings() {
    return List.of();
  }

  /** Ranges that hold all that {@link #read} needs for these fields. */
  List<ByteRange> ranges(Section section, List<Integer> fieldIndexes);

  /** Starts to read some of the {@link #fields}, which must not repeat. */
  SectionReader read(InputFile input, Section section, List<Integer> fieldIndexes)
      throws IOException;

  /**
   * A row group or stripe: the smallest part of a file that can be read by itself.
   *
   * @param index its place among the file's sections
   * @param firstRow the number of rows before it in the file
   * @param rowCount its rows
   * @param byteCount its size in the file
   */
  record Section(int index, long firstRow, long rowCount, long byteCount) {}

  /** Reads one section from its first row to its last. Closing leaves the file open. */
  interface SectionReader extends Closeable {
    /**
     * Reads the next batch, and spoils the one before.
     *
     * @param columns takes a column for each field asked for
     * @return the number of rows, which is 0 only at the end
     */
    int next(Column[] columns) throws IOException;

    /** Passes over rows, where possible without decoding them. */
    void skip(long rows) throws IOException;
  }
}
