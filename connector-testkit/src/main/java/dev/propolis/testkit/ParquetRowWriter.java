package dev.propolis.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.TypeDescription;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;

/** Writes a Parquet file as Hive 4 does. */
final class ParquetRowWriter implements RowWriter {
  private final ParquetWriter<List<?>> writer;

  ParquetRowWriter(Path file, TypeDescription rowType, FileLayout layout) throws IOException {
    writer =
        new Builder(file, rowType)
            .withConf(new Configuration(false))
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withDictionaryEncoding(layout.dictionary())
            .withRowGroupRowCountLimit(layout.rowsPerGroup())
            // A number of rows that was asked for is kept to, however large they are.
            .withRowGroupSize(
                layout.rowsPerGroup() == Integer.MAX_VALUE
                    ? (long) ParquetWriter.DEFAULT_BLOCK_SIZE
                    : Integer.MAX_VALUE)
            .build();
  }

  @Override
  public void write(List<?> row) throws IOException {
    writer.write(row);
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }

  private static final class Builder extends ParquetWriter.Builder<List<?>, Builder> {
    private final TypeDescription rowType;

    Builder(Path file, TypeDescription rowType) {
      super(new LocalOutputFile(file));
      this.rowType = rowType;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    @SuppressWarnings("deprecation") // Deprecated, yet abstract.
    protected WriteSupport<List<?>> getWriteSupport(Configuration conf) {
      return new ParquetRowEncoder(rowType);
    }
  }
}
