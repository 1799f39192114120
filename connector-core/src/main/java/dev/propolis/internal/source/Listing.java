package dev.propolis.internal.source;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The data files of a partition, in order of location.
 *
 * @param files the files that are neither hidden nor empty, at any depth
 * @param seal what is needed to tell later whether these are still the files
 * @param warnings what was odd about the directory
 */
public record Listing(List<FileEntry> files, Seal seal, boolean hasDirectory, List<String> warnings)
    implements Serializable {
  private static final int MAX_DEPTH = 32;

  /**
   * A hash of a partition's files. Hive overwrites by deleting and then moving, so a listing can be
   * incomplete without any read failing. Only listing again after the read shows that.
   */
  public record Seal(Partition partition, long hash) implements Serializable {
    /** Lists the partition again. */
    Seal verify(Storage storage) {
      require(Listing.of(storage, partition).seal());
      return this;
    }

    /** Throws unless a later listing had the same files. */
    public void require(Seal later) {
      if (later.hash != hash) {
        throw new PropolisException(
            ErrorCode.TABLE_CHANGED,
            "The files in "
                + partition.location()
                + " changed while they were being read. Run again once they are written, or filter that partition out.");
      }
    }
  }

  public static Listing of(Storage storage, Partition partition) {
    List<FileEntry> files = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    boolean hasDirectory = true;
    try {
      List<FileEntry> children = storage.list(partition.location());
      collect(storage, children, 0, files);
      if (children.stream().anyMatch(child -> child.name().equals("_delta_log"))) {
        warnings.add(
            partition.location()
                + " holds a Delta log. Hive ignores it, and so reads files that Delta has removed; so does this.");
      }
    } catch (NoSuchFileException absent) {
      hasDirectory = false;
      warnings.add(
          (partition.name().isEmpty() ? "The table" : "Partition " + partition.name())
              + " has no directory at "
              + partition.location()
              + ", and so no rows.");
    } catch (IOException e) {
      throw Failures.of(partition.location(), e);
    }
    files.sort(Comparator.comparing(FileEntry::location));
    HashStream64 hash = Hashing.komihash5_0().hashStream();
    files.forEach(file ->
        hash.putString(file.location())
            .putLong(file.length())
            .putLong(file.modifiedMillis())
            .putString(file.version()));
    return new Listing(files, new Seal(partition, hash.getAsLong()), hasDirectory, warnings);
  }

  private static void collect(
      Storage storage, List<FileEntry> children, int depth, List<FileEntry> files) {
    for (FileEntry child : children) {
      if (child.isHidden()) {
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
