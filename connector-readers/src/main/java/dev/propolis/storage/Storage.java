package dev.propolis.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * A place where files are kept. Locations are spelled as the metastore spells them: a scheme, an
 * optional authority and a path that is not URL-encoded. Implementations are thread-safe.
 */
public interface Storage extends Closeable {
  /**
   * The children of a directory, in any order. A file lists as itself.
   *
   * @throws NoSuchFileException if, and only if, nothing is at the location
   */
  List<FileEntry> list(String location) throws IOException;

  /** Opens a listed file. Where storage can tell at no cost, this fails if it has changed since. */
  InputFile open(FileEntry file) throws IOException;

  @Override
  default void close() throws IOException {}
}
