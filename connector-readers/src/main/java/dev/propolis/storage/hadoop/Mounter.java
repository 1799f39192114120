package dev.propolis.storage.hadoop;

import dev.propolis.storage.Location;
import dev.propolis.storage.Storage;
import java.io.IOException;

/** Opens one file system, inside a private class loader. */
public interface Mounter {
  Mounted mount(Location location, HadoopOptions options) throws IOException;

  /** An open file system. */
  interface Mounted extends Storage {
    HadoopOptions.Loan lend() throws IOException;
  }
}
