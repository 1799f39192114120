package dev.propolis.testkit;

import java.nio.file.Path;

/** A server that holds files. Locations are as Hive spells them: a {@code %} is part of a name. */
public interface TestStorage {
  /** Copies a file to {@code location}, replacing any file there and making the parent folders. */
  void upload(Path localFile, String location);

  /** Removes a file, or a folder with all that it holds. A missing one is no error. */
  void delete(String location);
}
