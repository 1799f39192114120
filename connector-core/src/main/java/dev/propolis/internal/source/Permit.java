package dev.propolis.internal.source;

import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.storage.LocalStorage;
import dev.propolis.storage.Location;
import dev.propolis.storage.Storage;
import dev.propolis.storage.hadoop.HadoopOptions;
import dev.propolis.storage.hadoop.HadoopStorage;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;

/**
 * All that another machine needs to read a table's files.
 *
 * @param fileSystems how to reach each, with a token or keys
 */
public record Permit(
    TableRecord outline,
    ReadSettings settings,
    List<Location> localPlaces,
    Map<String, HadoopOptions> fileSystems)
    implements Serializable {

  /** The caller must close it. */
  public Storage openStorage() {
    return new Stores(new LocalStorage(localPlaces), new HadoopStorage(fileSystems));
  }

  /** A table that has only the rows of one portion. */
  public Table table(
      Portion portion, Storage storage, ExecutorService waiting, ExecutorService fetching) {
    return new PortionTable(outline, new FileAccess(storage, settings, waiting, fetching), portion);
  }
}
