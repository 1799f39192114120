package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** Writes an ORC file as Hive 4 does, with UTC timestamps in the proleptic calendar. */
final class OrcRowWriter implements RowWriter {
  private final TypeDescription rowType;
  private final int rowsPerStripe;
  private final Writer writer;
  private final VectorizedRowBatch batch;
  private long rowCount;

  OrcRowWriter(Path file, TypeDescription rowType, FileLayout layout) throws IOException {
    this.rowType = rowType;
    this.rowsPerStripe = layout.rowsPerGroup();
    Configuration conf = new Configuration(false);
    OrcConf.STRIPE_ROW_COUNT.setLong(conf, rowsPerStripe);
    OrcConf.ROWS_BETWEEN_CHECKS.setLong(conf, 1);
    if (!layout.dictionary()) {
      OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(conf, 0);
    }
    FileSystem files = new PlainFileSystem();
    files.initialize(URI.create("file:///"), conf);
    writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(conf)
                .fileSystem(files)
                .overwrite(true)
                .setSchema(rowType)
                .compress(CompressionKind.ZLIB)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true));
    batch = rowType.createRowBatch();
  }

  @Override
  public void write(List<?> row) throws IOException {
    setMembers(batch.cols, batch.size++, rowType, row);
    rowCount++;
    // ORC ends a stripe only between batches.
    if (batch.size == batch.getMaxSize() || rowCount % rowsPerStripe == 0) {
      flush();
    }
  }

  @Override
  public void close() throws IOException {
    try (writer) {
      flush();
    }
  }

  private void flush() throws IOException {
    if (batch.size > 0) {
      writer.addRowBatch(batch);
      batch.reset();
    }
  }

  private static void setMembers(
      ColumnVector[] vectors, int index, TypeDescription struct, List<?> members) {
    List<TypeDescription> types = struct.getChildren();
    for (int i = 0; i < vectors.length; i++) {
      set(vectors[i], index, types.get(i), members.get(i));
    }
  }

  private static void set(
      ColumnVector vector, int index, TypeDescription type, @Nullable Object value) {
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[index] = true;
      return;
    }
    switch (type.getCategory()) {
      case BOOLEAN -> ((LongColumnVector) vector).vector[index] = (Boolean) value ? 1 : 0;
      case BYTE, SHORT, INT, LONG -> ((LongColumnVector) vector).vector[index] = (Long) value;
      case FLOAT, DOUBLE ->
          ((DoubleColumnVector) vector).vector[index] = ((Number) value).doubleValue();
      case DECIMAL ->
          ((DecimalColumnVector) vector).set(index, HiveDecimal.create((BigDecimal) value));
      case STRING, VARCHAR, CHAR -> setBytes(vector, index, ((String) value).getBytes(UTF_8));
      case BINARY -> setBytes(vector, index, (byte[]) value);
      case DATE -> setDate((DateColumnVector) vector, index, (LocalDate) value);
      case TIMESTAMP -> setTimestamp((TimestampColumnVector) vector, index, (LocalDateTime) value);
      case LIST -> setList((ListColumnVector) vector, index, type, (List<?>) value);
      case MAP -> setMap((MapColumnVector) vector, index, type, (Map<?, ?>) value);
      case STRUCT -> setMembers(((StructColumnVector) vector).fields, index, type, (List<?>) value);
      default -> throw new AssertionError(type);
    }
  }

  private static void setBytes(ColumnVector vector, int index, byte[] bytes) {
    ((BytesColumnVector) vector).setRef(index, bytes, 0, bytes.length);
  }

  private static void setDate(DateColumnVector vector, int index, LocalDate date) {
    // Unless the vector is marked proleptic, the writer shifts days before October 1582.
    vector.setUsingProlepticCalendar(true);
    vector.vector[index] = date.toEpochDay();
  }

  private static void setTimestamp(TimestampColumnVector vector, int index, LocalDateTime value) {
    vector.setUsingProlepticCalendar(true);
    vector.setIsUTC(true);
    vector.time[index] = value.toInstant(ZoneOffset.UTC).toEpochMilli();
    vector.nanos[index] = value.get(ChronoField.NANO_OF_SECOND);
  }

  private static void setList(
      ListColumnVector vector, int index, TypeDescription type, List<?> elements) {
    int next = reserve(vector, index, elements.size(), vector.child);
    for (Object element : elements) {
      set(vector.child, next++, type.getChildren().get(0), element);
    }
  }

  private static void setMap(
      MapColumnVector vector, int index, TypeDescription type, Map<?, ?> map) {
    int next = reserve(vector, index, map.size(), vector.keys, vector.values);
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      set(vector.keys, next, type.getChildren().get(0), entry.getKey());
      set(vector.values, next++, type.getChildren().get(1), entry.getValue());
    }
  }

  /** Makes room for a row's entries in the child vectors, and returns where they begin. */
  private static int reserve(
      MultiValuedColumnVector vector, int index, int entries, ColumnVector... children) {
    int first = vector.childCount;
    vector.offsets[index] = first;
    vector.lengths[index] = entries;
    vector.childCount += entries;
    for (ColumnVector child : children) {
      if (child.isNull.length < vector.childCount) {
        child.ensureSize(2 * vector.childCount, true);
      }
    }
    return first;
  }

  /** Local files with no checksum file beside them, and no chmod process for each. */
  private static final class PlainFileSystem extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }
}
