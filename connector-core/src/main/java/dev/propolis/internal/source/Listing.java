package dev.propolis.internal.source;

import dev.propolis.storage.FileEntry;
import dev.propolis.storage.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The data files of a partition, in order of location.
 *
 * @param partition the partition
 * @param files the files that are neither hidden nor empty, at any depth
 * @param warnings what was odd about the directory
 */
record Listing(Partition partition, List<FileEntry> files, List<String> warnings) {
  private static final int MAX_DEPTH = 32;

  static Listing of(Storage storage, Partition partition) {
    List<FileEntry> children;
    try {
      children = storage.list(partition.location());
    } catch (NoSuchFileException absent) {
      String owner = partition.name().isEmpty() ? "The table" : "Partition " + partition.name();
      return new Listing(
          partition,
          List.of(),
          List.of(owner + " has no directory at " + partition.location() + ", and so no rows."));
    } catch (IOException e) {
      throw Failures.of(partition.location(), e);
    }
    List<FileEntry> files = new ArrayList<>();
    collect(storage, children, 0, files);
    files.sort(Comparator.comparing(FileEntry::location));
    boolean hasDeltaLog = children.stream().anyMatch(child -> child.name().equals("_delta_log"));
    return new Listing(
        partition,
        files,
        hasDeltaLog
            ? List.of(
                partition.location()
                    + " holds a Delta log. Hive ignores it, and so reads files that Delta has removed; so does this.")
            : List.of());
  }

  private static void collect(
      Storage storage, List<FileEntry> children, int depth, List<FileEntry> files) {
    for (FileEntry child : children) {
      if (child.name().startsWith("_") || child.name().startsWith(".")) {
        continue;
      }
      if (child.isDirectory()) {
        collect(storage, list(storage, child.location(), depth), depth + 1, files);
      } else if (child.length() != 0) {
        files.add(child);
      }
    }
  }

  private static List<FileEntry> list(Storage storage, String directory, int depth) {
    try {
      if (depth == MAX_DEPTH) {
        throw new IOException(
            "it is over " + MAX_DEPTH + " directories deep; look for a link that loops");
      }
      return storage.list(directory);
    } catch (IOException e) {
      throw Failures.of(directory, e);
    }
  }
}
