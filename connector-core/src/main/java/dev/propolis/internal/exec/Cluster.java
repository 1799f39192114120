package dev.propolis.internal.exec;

import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.FileTable;
import dev.propolis.internal.source.TableFiles;

/** Does the reading for the work on one table, and keeps the keys until it is closed. */
public interface Cluster extends AutoCloseable {
  TableFiles list(FileTable table, Filter where);

  PartitionReader reader(Pass pass);

  @Override
  void close();
}
