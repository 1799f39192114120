package dev.propolis.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.format.DataFile;
import dev.propolis.format.Extent;
import dev.propolis.format.FormatException;
import dev.propolis.storage.ByteRange;
import dev.propolis.storage.InputFile;
import dev.propolis.type.Field;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** The footer of a Parquet file. */
public final class ParquetFile implements DataFile {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length();
  private static final int MAX_FOOTER_BYTES = 100 << 20;

  // Most footers fit, and then one request fetches both the footer and its length.
  private static final int TAIL_BYTES = 16 << 10;

  private final List<RowGroup> rowGroups;
  private final List<ColumnOrder> orders;
  private final WriterClock clock;
  private final ParquetSchema schema;
  private final List<Section> sections = new ArrayList<>();

  private ParquetFile(FileMetaData footer, ZoneId serverZone) throws FormatException {
    if (footer.isSetEncryption_algorithm()) {
      throw encrypted();
    }
    rowGroups = footer.getRow_groups();
    clock = WriterClock.of(footer, serverZone);
    schema = new ParquetSchema(footer.getSchema(), clock);
    orders = requireNonNullElse(footer.getColumn_orders(), List.of());
    long firstRow = 0;
    for (RowGroup group : rowGroups) {
      if (group.getNum_rows() < 0 || group.getColumnsSize() != schema.leafCount()) {
        throw FormatException.corrupt("a row group does not fit the file's schema");
      }
      long bytes =
          group.getColumns().stream()
              .mapToLong(chunk -> chunk.getMeta_data().getTotal_compressed_size())
              .sum();
      sections.add(new Section(sections.size(), firstRow, group.getNum_rows(), bytes));
      firstRow = Math.addExact(firstRow, group.getNum_rows());
    }
  }

  /** As for a Hive server in UTC. */
  public static DataFile open(InputFile input) throws IOException {
    return open(input, ZoneOffset.UTC);
  }

  /** The server's zone is for INT96 timestamps in a file that names none. */
  public static DataFile open(InputFile input, ZoneId serverZone) throws IOException {
    byte[] footer = readFooter(input);
    try {
      return new ParquetFile(
          Util.readFileMetaData(new ByteArrayInputStream(footer), footer.length), serverZone);
    } catch (FormatException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw FormatException.corrupt("its footer is damaged", e);
    }
  }

  private static byte[] readFooter(InputFile input) throws IOException {
    long length = input.length();
    if (length < MAGIC.length() + TRAILER_BYTES) {
      throw FormatException.corrupt("it is too short to be a Parquet file");
    }
    byte[] tail = new byte[(int) Math.min(length, TAIL_BYTES)];
    input.read(length - tail.length, tail, 0, tail.length);
    String magic = new String(tail, tail.length - MAGIC.length(), MAGIC.length(), ISO_8859_1);
    if (magic.equals(ENCRYPTED_MAGIC)) {
      throw encrypted();
    }
    if (!magic.equals(MAGIC)) {
      throw FormatException.corrupt(
          "it does not end as a Parquet file does, so it is cut short or of another format");
    }
    int footerEnd = tail.length - TRAILER_BYTES;
    int footerBytes = Cursor.intAt(tail, footerEnd);
    if (footerBytes <= 0 || footerBytes > length - TRAILER_BYTES - MAGIC.length()) {
      throw FormatException.corrupt("its footer claims to be larger than the file");
    }
    if (footerBytes > MAX_FOOTER_BYTES) {
      throw FormatException.unsupported("its footer is over " + (MAX_FOOTER_BYTES >> 20) + " MB");
    }
    if (footerBytes <= footerEnd) {
      return Arrays.copyOfRange(tail, footerEnd - footerBytes, footerEnd);
    }
    byte[] footer = new byte[footerBytes];
    input.read(length - TRAILER_BYTES - footerBytes, footer, 0, footerBytes);
    return footer;
  }

  private static FormatException encrypted() {
    return FormatException.unsupported("it uses Parquet's own encryption");
  }

  @Override
  public List<Field> fields() {
    return schema.fields();
  }

  @Override
  public boolean hasNames() {
    return true;
  }

  @Override
  public List<Section> sections() {
    return Collections.unmodifiableList(sections);
  }

  @Override
  public Extent extent(Section section, int fieldIndex) {
    if (!(schema.column(fieldIndex) instanceof Leaf leaf)) {
      return Extent.UNKNOWN;
    }
    boolean hasTypeOrder =
        leaf.index() < orders.size() && orders.get(leaf.index()).isSetTYPE_ORDER();
    return ChunkStatistics.of(
        leaf,
        rowGroups.get(section.index()).getColumns().get(leaf.index()).getMeta_data(),
        hasTypeOrder);
  }

  @Override
  public List<String> warnings() {
    return clock.warnings();
  }

  @Override
  public List<ByteRange> ranges(Section section, List<Integer> fieldIndexes) {
    List<ColumnChunk> chunks = rowGroups.get(section.index()).getColumns();
    return fieldIndexes.stream()
        .flatMap(field -> schema.column(field).leaves())
        .map(leaf -> PageReader.rangeOf(chunks.get(leaf.index()).getMeta_data()))
        .toList();
  }

  @Override
  public SectionReader read(InputFile input, Section section, List<Integer> fieldIndexes)
      throws IOException {
    List<ColumnReader> columns = new ArrayList<>();
    for (int field : fieldIndexes) {
      Node column = schema.column(field);
      if (column instanceof Leaf leaf) {
        columns.add(chunkReader(input, section, leaf, false));
      } else {
        Map<Integer, LeafRows> leaves = new TreeMap<>();
        for (Leaf leaf : column.leaves().toList()) {
          leaves.put(leaf.index(), new LeafRows(chunkReader(input, section, leaf, true)));
        }
        columns.add(new NestedReader(column, leaves));
      }
    }
    input.expect(ranges(section, fieldIndexes));
    return new RowGroupReader(columns, section.rowCount());
  }

  private ChunkReader chunkReader(InputFile input, Section section, Leaf leaf, boolean isNested)
      throws FormatException {
    ColumnChunk chunk = rowGroups.get(section.index()).getColumns().get(leaf.index());
    if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
      throw FormatException.unsupported("it keeps its columns in other files");
    }
    long entries = chunk.getMeta_data().getNum_values();
    if (entries < section.rowCount() || (entries > section.rowCount() && leaf.repetition() == 0)) {
      throw FormatException.corrupt("a column and its row group differ in their number of rows");
    }
    return new ChunkReader(leaf, new PageReader(input, chunk.getMeta_data()), entries, isNested);
  }

  /** Ends each batch where a page ends, so that text is never copied out of its page. */
  private static final class RowGroupReader implements SectionReader {
    private final List<ColumnReader> chunks;
    private long remaining;

    RowGroupReader(List<ColumnReader> chunks, long rowCount) {
      this.chunks = chunks;
      this.remaining = rowCount;
    }

    @Override
    public int next(Column[] columns) throws IOException {
      int size = (int) Math.min(remaining, Batch.MAX_ROWS);
      if (size == 0) {
        return 0;
      }
      for (ColumnReader chunk : chunks) {
        size = Math.min(size, chunk.available());
      }
      for (int i = 0; i < columns.length; i++) {
        columns[i] = chunks.get(i).read(size);
      }
      remaining -= size;
      return size;
    }

    @Override
    public void skip(long rows) throws IOException {
      for (ColumnReader chunk : chunks) {
        chunk.skip(rows);
      }
      remaining -= rows;
    }

    @Override
    public void close() {}
  }
}
