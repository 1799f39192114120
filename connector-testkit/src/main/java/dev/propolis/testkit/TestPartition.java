package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A partition of a {@link TestTable}. */
public final class TestPartition {
  private final List<String> values;
  private final Storage storage;
  private final List<Path> files = new ArrayList<>();

  TestPartition(List<String> values, Storage storage) {
    this.values = values;
    this.storage = storage;
  }

  /**
   * Returns the partition's folder.
   *
   * @throws IllegalStateException if its location is not local
   */
  public Path directory() {
    return storage.location().directory();
  }

  /**
   * Returns the data files that the fixture has written to this partition, sorted. For uploaded
   * files these are local copies.
   */
  public List<Path> files() {
    return files.stream().sorted().toList();
  }

  /** Returns the location as the metastore has it, such as {@code file:/data/t/day=1}. */
  public String location() {
    return storage.location().text();
  }

  /** Returns the locations of the data files that the fixture has written, sorted. */
  public List<String> fileLocations() {
    return files().stream().map(storage::locationOf).toList();
  }

  List<String> values() {
    return values;
  }

  Storage storage() {
    return storage;
  }

  void addFile(Path file) {
    files.add(file);
  }
}
