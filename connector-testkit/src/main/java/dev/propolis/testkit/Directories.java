package dev.propolis.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Removes temporary folders. Child JVMs load this class too, so it uses only the JDK. */
final class Directories {
  private Directories() {}

  /** Deletes all that can be deleted, without following links. A missing path is no error. */
  static void delete(Path path) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      File[] children = path.toFile().listFiles();
      if (children != null) {
        for (File child : children) {
          delete(child.toPath());
        }
      }
    }
    path.toFile().delete();
  }
}
