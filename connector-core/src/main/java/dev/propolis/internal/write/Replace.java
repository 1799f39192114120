package dev.propolis.internal.write;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Placement;
import dev.propolis.internal.catalog.TableEditor;
import java.util.List;
import java.util.Optional;

/** Fills a fresh directory, switches to it in one call, and only then removes the old files. */
record Replace(Destination destination) {
  /** Returns warnings about what is left of the old files. */
  List<String> with(Upload upload) {
    String fresh = destination.freshDirectory();
    String directory = destination.inStorage(fresh);
    upload.stageIn(directory);
    Optional<Placement> old = destination.placement();
    try {
      old = placementNow(fresh);
      if (old.isPresent()) {
        destination.editor().relocate(destination.table(), destination.partition(), fresh);
      }
    } catch (PropolisException e) {
      if (!tookEffect(fresh, e)) {
        upload.withdrawFrom(directory, e);
        throw e;
      }
    }
    return old.filter(before ->
            !destination.warehouse().classifier().locations().isSame(before.location(), fresh))
        .map(before -> new OldFiles(destination, before.location()).removeAfterSwitchTo(fresh))
        .orElse(List.of());
  }

  /** Absent if there was no such partition, and it has now been added at the fresh directory. */
  private Optional<Placement> placementNow(String fresh) {
    TableEditor editor = destination.editor();
    boolean isNew =
        destination.placement().isEmpty()
            && editor.addPartition(destination.table(), destination.partition(), fresh);
    if (isNew) {
      return Optional.empty();
    }
    // Another writer may have added it, or moved it during the upload.
    return Optional.of(
        destination
            .again()
            .placement()
            .orElseThrow(() ->
                new PropolisException(
                    ErrorCode.TABLE_CHANGED,
                    "The partition of " + destination.table() + " was dropped during the write.")));
  }

  /** A call without an answer may still be carried out, so the fresh directory must then stay. */
  private boolean tookEffect(String fresh, PropolisException failure) {
    try {
      if (destination.isAt(fresh)) {
        return true;
      }
      if (!failure.code().stopsEverything()) {
        return false;
      }
    } catch (PropolisException again) {
      failure.addSuppressed(again);
    }
    throw new PropolisException(
        ErrorCode.OUTCOME_UNKNOWN,
        destination.table()
            + " has either its old rows or the new ones, in "
            + fresh
            + ". Replace them again to be sure. "
            + failure.getMessage(),
        failure);
  }
}
