package dev.propolis.internal.write;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.LocationPolicy;
import dev.propolis.internal.catalog.PartitionRecord;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Warehouse;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.Storage;
import java.io.IOException;
import java.util.List;

/** The files that a replace has taken out of a table. Where in doubt, they stay. */
record OldFiles(Destination destination, String location) {
  /** The replace has happened, so nothing here fails. Returns warnings about what is left. */
  List<String> removeAfterSwitchTo(String fresh) {
    String stay = "The old files in " + LocationPolicy.redacted(location) + " stay";
    try {
      String directory = destination.inStorage(location);
      if (!destination.isAt(fresh)) {
        return List.of(stay + ", because another program has changed the location again.");
      }
      if (isShared()) {
        return List.of(stay + ", because another partition reads them or shares their folder.");
      }
      return remove(directory)
          ? List.of()
          : List.of(stay + " as far as they are in folders, which may belong to other tables.");
    } catch (IOException | PropolisException e) {
      return List.of(stay + ": " + e.getMessage());
    }
  }

  /** Such as by a partition "latest" that points at another one's directory. */
  private boolean isShared() {
    Warehouse warehouse = destination.warehouse();
    TableRecord table = destination.table();
    if (table.partitionKeys().isEmpty()) {
      return false;
    }
    try (Lookahead<List<PartitionRecord>> batches =
        warehouse.partitions(table, warehouse.catalog().partitionNames(table))) {
      while (batches.hasNext()) {
        if (batches.next().stream()
            .anyMatch(other ->
                warehouse
                    .classifier()
                    .locations()
                    .overlap(other.descriptor().location(), location))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Says whether all that a query would read is gone. */
  private boolean remove(String directory) throws IOException {
    Storage storage = destination.warehouse().storage();
    boolean all = true;
    for (FileEntry child : Listings.list(storage, directory)) {
      if (child.isDirectory() && child.name().startsWith("HIVE_UNION_SUBDIR_")) {
        all &= remove(child.location());
      } else if (child.isDirectory()) {
        all &= child.isHidden();
      } else if (!child.isHidden()
          || child.name().equals("_SUCCESS")
          || child.name().endsWith(".crc")) {
        storage.remove(child.location());
      }
    }
    storage.remove(directory);
    return all;
  }
}
