package dev.propolis.internal.source;

import dev.propolis.internal.catalog.Descriptor;
import java.io.Serializable;
import java.util.List;

/**
 * A directory of a table. A table without partitions is one such directory.
 *
 * @param name such as {@code day=2026-03-01}; empty if the table has no partitions
 * @param values the metastore's text for each partition key
 * @param location the directory, as storage spells it
 * @param format the format of its files
 */
public record Partition(String name, List<String> values, String location, Descriptor.Format format)
    implements Serializable {
  public boolean isLocal() {
    return Stores.isLocal(location);
  }
}
