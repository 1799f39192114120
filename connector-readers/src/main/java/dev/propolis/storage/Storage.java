package dev.propolis.storage;

import java.io.IOException;
import java.util.List;

/**
 * A place where files are kept. Locations are spelled as the metastore spells them: a scheme, an
 * optional authority and a path that is not URL-encoded. Implementations are thread-safe.
 */
public interface Storage {
  /**
   * The children of a directory, in any order. A file lists as itself.
   *
   * @throws NoSuchFileException if, and only if, nothing is at the location
   */
  List<FileEntry> list(String location) throws IOException;

  /** Opens a listed file, and fails if it has changed since it was listed. */
  InputFile open(FileEntry file) throws IOException;
}
