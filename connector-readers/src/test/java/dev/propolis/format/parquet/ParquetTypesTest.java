package dev.propolis.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.batch.Batch;
import dev.propolis.format.DataFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ParquetTypesTest {
  @TempDir Path directory;

  static Stream<Arguments> layouts() {
    List<Arguments> layouts = new ArrayList<>();
    for (WriterVersion version : WriterVersion.values()) {
      for (ParquetTable.Nulls nulls : ParquetTable.Nulls.values()) {
        for (int pageRows : new int[] {7, 20_000}) {
          layouts.add(Arguments.of(version, nulls, pageRows, false));
          layouts.add(Arguments.of(version, nulls, pageRows, true));
        }
      }
    }
    return layouts.stream();
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void decodesEveryType(
      WriterVersion version, ParquetTable.Nulls nulls, int pageRows, boolean dictionary)
      throws IOException {
    ParquetTable table = new ParquetTable(directory, ColumnKind.ALL);
    table
        .properties
        .withWriterVersion(version)
        .withPageRowCountLimit(pageRows)
        .withDictionaryEncoding(dictionary);
    table.nulls = nulls;
    table.rowGroups = 2;
    table.rowsPerGroup = 330;
    table.distinct = dictionary ? 20 : Integer.MAX_VALUE;
    table.repetitiveRows = dictionary ? 7 : 0;
    table.assertDecodesAsParquetJava(pageRows + nulls.name().hashCode());
  }

  @ParameterizedTest
  @EnumSource
  void decodesPagesLargerThanABatch(WriterVersion version) throws IOException {
    ParquetTable table = new ParquetTable(directory, ColumnKind.ALL);
    table.properties.withWriterVersion(version);
    table.rowsPerGroup = 2 * Batch.MAX_ROWS + 1;
    table.assertDecodesAsParquetJava(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW"})
  void decompresses(CompressionCodecName codec) throws IOException {
    for (WriterVersion version : WriterVersion.values()) {
      for (ParquetTable.Nulls nulls : List.of(ParquetTable.Nulls.RUNS, ParquetTable.Nulls.ALL)) {
        ParquetTable table =
            new ParquetTable(
                directory, List.of(ColumnKind.BOOLEAN, ColumnKind.DOUBLE, ColumnKind.STRING));
        table
            .properties
            .withWriterVersion(version)
            .withPageRowCountLimit(100)
            .withDictionaryEncoding("c2", true);
        table.codec = codec;
        table.nulls = nulls;
        table.distinct = 30;
        table.assertDecodesAsParquetJava(2);
        assertThat(table.chunks()).allMatch(chunk -> chunk.getCodec() == codec);
      }
    }
  }

  @Test
  void reportsHiveTypesAndRowGroups() throws IOException {
    ParquetTable table = new ParquetTable(directory, ColumnKind.ALL);
    table.rowGroups = 3;
    table.rowsPerGroup = 10;
    DataFile file = ParquetFile.open(table.write(3));
    assertThat(file.fields())
        .map(field -> field.type().toString())
        .isEqualTo(ColumnKind.ALL.stream().map(ColumnKind::hiveType).toList());
    assertThat(file.sections()).map(DataFile.Section::firstRow).containsExactly(0L, 10L, 20L);
  }
}
