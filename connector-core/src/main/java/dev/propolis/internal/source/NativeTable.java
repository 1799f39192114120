package dev.propolis.internal.source;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Condition;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.format.ColumnMatching;
import dev.propolis.format.Dialect;
import dev.propolis.format.Projection;
import dev.propolis.internal.catalog.TableRecord;
import dev.propolis.internal.expr.ExtentFilter;
import dev.propolis.internal.expr.Filter;
import dev.propolis.result.Route;
import dev.propolis.storage.FileEntry;
import dev.propolis.storage.InputFile;
import dev.propolis.storage.Storage;
import dev.propolis.type.Field;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table whose files are read, wherever the list of them comes from. */
public abstract class NativeTable extends Table {
  // The only table parameters that reading depends on.
  static final String BY_INDEX = "parquet.column.index.access";
  static final String MINDS_CASE = "orc.schema.evolution.case.sensitive";

  final FileAccess access;
  private final Map<String, Integer> positions = new HashMap<>();
  private @Nullable Long filesHash;

  NativeTable(TableRecord record, FileAccess access) {
    super(record, record.fields());
    this.access = access;
    for (int i = 0; i < record.columns().size(); i++) {
      positions.put(record.columns().get(i).name(), i);
    }
  }

  public Storage storage() {
    return access.storage();
  }

  @Override
  public Route route() {
    return Route.NATIVE;
  }

  /** For a filter that is applied elsewhere. */
  public void warnOf(Filter where) {
    where.bind(schema(), this::warn);
  }

  UnaryOperator<Batch> keeper(Filter where) {
    Condition keep = where.bind(schema(), this::warn);
    return where.equals(Filter.NONE) ? batch -> batch : batch -> batch.where(keep);
  }

  Function<TableFile, TableFile.Planned> planner(Filter where, List<Field> fields) {
    ExtentFilter skipping =
        new ExtentFilter(access.settings().skipsByStatistics() ? where : Filter.NONE, schema());
    List<Field> read =
        Stream.concat(fields.stream(), where.bind(schema(), oddity -> {}).fields().stream())
            .distinct()
            .toList();
    return file -> file.plan(read, skipping::rulesOut);
  }

  @Override
  public long measure(Filter where, Filter needed, List<Field> fields) {
    long bytes = 0;
    try (Splits splits = splits(where, needed, fields)) {
      while (splits.hasNext()) {
        bytes += ((FileSplit) splits.next()).measure();
      }
    }
    return bytes;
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
    InputFile file = access.storage().open(entry);
    return InputFile.of(
        file.length(),
        (position, into, offset, length) -> {
          file.read(position, into, offset, length);
          bytesRead.addAndGet(length);
        },
        file);
  }

  Projection.Request request(Partition partition, List<Field> fields) {
    ColumnMatching matching =
        switch (partition.format()) {
          case ORC -> access.settings().orcMatching();
          case PARQUET ->
              record.parameter(BY_INDEX).equalsIgnoreCase("true")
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
    return switch (partition.format()) {
      case PARQUET -> Dialect.PARQUET;
      case ORC ->
          record.parameter(MINDS_CASE).equalsIgnoreCase("false")
              ? Dialect.ORC_IGNORING_CASE
              : Dialect.ORC;
    };
  }
}
