package dev.propolis.storage;

import java.io.Serializable;

/**
 * A file or directory as a listing showed it.
 *
 * @param location the full location
 * @param isDirectory whether it can be listed in turn
 * @param length the size in bytes
 * @param modifiedMillis when it last changed
 * @param version its ETag or file id, since a replacement may keep the name, length and time
 */
public record FileEntry(
    String location, boolean isDirectory, long length, long modifiedMillis, String version)
    implements Serializable {
  /** Hive reads nothing with such a name, nor anything below it. */
  public boolean isHidden() {
    return name().startsWith("_") || name().startsWith(".");
  }

  public String name() {
    return location.substring(location.lastIndexOf('/') + 1);
  }
}
