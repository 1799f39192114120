package dev.propolis.internal.write;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Placement;
import java.util.function.Consumer;

/** Adds a file to a table or partition. All else comes first, so that its arrival is the commit. */
record Append(Destination destination, Consumer<String> warnings) {
  /** Returns false if a file of that name is there already. */
  boolean add(Upload upload) {
    Placement placement = destination.placement().orElseGet(this::addPartition);
    String directory = destination.inStorage(placement.location());
    if (upload.isIn(directory)) {
      warnings.accept("Nothing was added, because a write with this key is already there.");
      return false;
    }
    if (placement.vouchesForStatistics()) {
      // Or Hive would go on answering count(*) without the new rows.
      destination.editor().dropStatistics(destination.table(), destination.partition());
    }
    upload.publishIn(directory);
    if (hasMovedFrom(placement.location())) {
      PropolisException moved =
          new PropolisException(
              ErrorCode.TABLE_CHANGED,
              "The rows of "
                  + destination.table()
                  + " were replaced, moved or dropped during the append.");
      upload.withdrawFrom(directory, moved);
      throw moved;
    }
    return true;
  }

  /** A directory that is there already may hold files, or be that of another partition. */
  private Placement addPartition() {
    String usual = destination.usualDirectory();
    boolean isFree =
        !Listings.exists(destination.warehouse().storage(), destination.inStorage(usual));
    destination
        .editor()
        .addPartition(
            destination.table(),
            destination.partition(),
            isFree ? usual : destination.freshDirectory());
    // Another writer may have been first.
    return destination
        .again()
        .placement()
        .orElseThrow(() ->
            new PropolisException(
                ErrorCode.TABLE_CHANGED,
                "The new partition of " + destination.table() + " was dropped at once."));
  }

  private boolean hasMovedFrom(String location) {
    try {
      return !destination.isAt(location);
    } catch (PropolisException e) {
      warnings.accept(
          "The file is written, but the metastore could not confirm its place. " + e.getMessage());
      return false;
    }
  }
}
