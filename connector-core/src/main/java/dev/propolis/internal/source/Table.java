package dev.propolis.internal.source;

import dev.propolis.batch.ConstantColumn;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.format.ColumnMatching;
import dev.propolis.format.Dialect;
import dev.propolis.format.Projection;
import dev.propolis.internal.catalog.Descriptor;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.ExtentFilter;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.support.Wording;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import dev.propolis.type.Field;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A readable table, and the record of one operation on it. */
public final class Table {
  private static final int MAX_WARNINGS = 20;

  final Warehouse warehouse;
  final TableRecord record;
  private final Schema schema;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final AtomicLong filesRead = new AtomicLong();
  private final AtomicLong bytesRead = new AtomicLong();
  private long omittedWarnings;
  private @Nullable Long filesHash;

  Table(Warehouse warehouse, TableRecord record) {
    this.warehouse = warehouse;
    this.record = record;
    this.schema = new Schema(record.toString(), record.fields());
    for (int i = 0; i < record.columns().size(); i++) {
      positions.put(record.columns().get(i).name(), i);
    }
  }

  public Schema schema() {
    return schema;
  }

  /**
   * Starts to list the files of the partitions in which the filter could be true. If one of those
   * is declined, that is found here, before any file is touched.
   *
   * @param where the rows that are kept, which also rules out parts of files
   * @param needed narrows the partitions further
   */
  public Splits splits(Filter where, Filter needed, List<Field> fields) {
    filesRead.set(0);
    ExtentFilter skipping =
        new ExtentFilter(warehouse.settings().skipsByStatistics() ? where : Filter.NONE, schema);
    return new Splits(this, Partitions.matching(this, where.and(needed)), fields, skipping);
  }

  /** Called only by the thread that runs the operation, so that the order is always the same. */
  public void warn(String warning) {
    if (warnings.size() < MAX_WARNINGS) {
      warnings.add(warning);
    } else if (!warnings.contains(warning)) {
      omittedWarnings++;
    }
  }

  public List<String> warnings() {
    return omittedWarnings == 0
        ? List.copyOf(warnings)
        : Stream.concat(
                warnings.stream(),
                Stream.of("And " + Wording.count(omittedWarnings, "more warning") + "."))
            .toList();
  }

  public long filesRead() {
    return filesRead.get();
  }

  public long bytesRead() {
    return bytesRead.get();
  }

  /** A table that is read in several passes must have the same files in each. */
  void requireSameFiles(long hash) {
    if (filesHash != null && filesHash != hash) {
      throw new PropolisException(
          ErrorCode.TABLE_CHANGED,
          "The files of "
              + record
              + " changed between two passes over its columns. Run again once they are written.");
    }
    filesHash = hash;
  }

  void countFile() {
    filesRead.incrementAndGet();
  }

  InputFile open(FileEntry entry) throws IOException {
    InputFile file = warehouse.storage().open(entry);
    return new InputFile() {
      @Override
      public long length() {
        return file.length();
      }

      @Override
      public void read(long position, byte[] into, int offset, int length) throws IOException {
        file.read(position, into, offset, length);
        bytesRead.addAndGet(length);
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }

  Projection.Request request(Partition partition, List<Field> fields) {
    ColumnMatching matching =
        switch (partition.format()) {
          case ORC -> warehouse.settings().orcMatching();
          case PARQUET ->
              record.parameter("parquet.column.index.access").equalsIgnoreCase("true")
                  ? ColumnMatching.BY_POSITION
                  : ColumnMatching.BY_NAME_IN_ANY_CASE;
        };
    Map<String, ConstantColumn> constants = new HashMap<>();
    for (int i = 0; i < partition.values().size(); i++) {
      Field key = record.partitionKeys().get(i);
      if (fields.contains(key)) {
        constants.put(
            key.name(),
            ConstantColumn.of(key.type(), Partitions.typed(key, partition.values().get(i)), 0));
      }
    }
    return new Projection.Request(fields, positions, constants, matching, dialect(partition));
  }

  private Dialect dialect(Partition partition) {
    if (partition.format() == Descriptor.Format.PARQUET) {
      return Dialect.PARQUET;
    }
    return record.parameter("orc.schema.evolution.case.sensitive").equalsIgnoreCase("false")
        ? Dialect.ORC_IGNORING_CASE
        : Dialect.ORC;
  }
}
