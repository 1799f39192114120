package dev.propolis.internal.source;

import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import java.io.IOException;
import java.util.List;

/** Tries a location in the way that a read would. */
public final class StorageProbe {
  private StorageProbe() {}

  /**
   * Lists a table's or partition's directory, and reads a byte of a file. Says whether it had one.
   */
  public static boolean readsAFile(Warehouse warehouse, Descriptor descriptor) {
    List<FileEntry> files =
        Listing.of(warehouse.storage(), warehouse.partition("", List.of(), descriptor)).files();
    if (files.isEmpty()) {
      return false;
    }
    try (InputFile file = warehouse.storage().open(files.get(0))) {
      file.read(0, new byte[1], 0, 1);
      return true;
    } catch (IOException e) {
      throw Failures.of(files.get(0).location(), e);
    }
  }
}
