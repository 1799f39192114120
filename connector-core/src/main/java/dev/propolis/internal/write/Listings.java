package dev.propolis.internal.write;

import dev.propolis.internal.source.Failures;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** Looks into storage for a writer, to whom a missing location is no failure. */
final class Listings {
  private Listings() {}

  /** Nothing, if nothing is there. */
  static List<FileEntry> list(Storage storage, String location) {
    return find(storage, location).orElse(List.of());
  }

  static boolean exists(Storage storage, String location) {
    return find(storage, location).isPresent();
  }

  private static Optional<List<FileEntry>> find(Storage storage, String location) {
    try {
      return Optional.of(storage.list(location));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failures.ofWriting(location, e);
    }
  }
}
