package dev.propolis.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** A new file in a table's or a partition's folder, while it is being filled. */
final class DataFile {
  /**
   * An open writer costs a megabyte and a file handle. Holding back the first rows lets thousands
   * of small partitions be written one after another.
   */
  private static final int ROWS_BEFORE_OPENING = 256;

  private final Storage storage;
  private final TypeDescription rowType;
  private final Path path;
  private final @Nullable TestStorage remote;
  private final List<List<?>> heldRows = new ArrayList<>();
  private @Nullable RowWriter writer;
  private boolean uploaded;

  /** The file is written in {@code directory}, and then uploaded if there is a {@code remote}. */
  DataFile(Storage storage, Path directory, @Nullable TestStorage remote) {
    this.storage = storage;
    this.rowType = Column.toStruct(storage.columns());
    this.path = createNextFile(directory);
    this.remote = remote;
  }

  private static Path createNextFile(Path directory) {
    try {
      Files.createDirectories(directory);
      for (int number = 0; ; number++) {
        try {
          return Files.createFile(directory.resolve(String.format(Locale.ROOT, "%06d_0", number)));
        } catch (FileAlreadyExistsException taken) {
          // An earlier insert has this name.
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create a file in " + directory, e);
    }
  }

  Path path() {
    return path;
  }

  /** Adds the row's data columns; partition values after them are ignored. */
  void add(Object[] row) {
    List<Column> columns = storage.columns();
    List<TypeDescription> types = rowType.getChildren();
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      values.add(Values.convert(columns.get(i).name(), types.get(i), row[i]));
    }
    heldRows.add(values);
    if (heldRows.size() == ROWS_BEFORE_OPENING) {
      try {
        writeHeldRows();
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot write " + path, e);
      }
    }
  }

  void finish() {
    try {
      writeHeldRows().close();
      writer = null;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + path, e);
    }
    if (remote != null) {
      remote.upload(path, storage.locationOf(path));
      uploaded = true;
    }
  }

  /** Removes the file after {@code failure}, which gets any further error as suppressed. */
  void discard(Throwable failure) {
    try {
      if (writer != null) {
        writer.close();
      }
      if (remote != null && uploaded) {
        remote.delete(storage.locationOf(path));
      }
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(e);
    }
    Directories.delete(path);
  }

  private RowWriter writeHeldRows() throws IOException {
    if (writer == null) {
      writer = storage.openWriter(path, rowType);
    }
    for (List<?> row : heldRows) {
      writer.write(row);
    }
    heldRows.clear();
    return writer;
  }
}
