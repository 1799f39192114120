package dev.propolis.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.format.Damage;
import dev.propolis.format.DamageRun;
import dev.propolis.format.FormatException;
import dev.propolis.format.MemoryFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParquetDamageTest {
  @TempDir Path directory;

  private ParquetTable table(WriterVersion version, CompressionCodecName codec) {
    ParquetTable table =
        new ParquetTable(
            directory,
            List.of(ColumnKind.BOOLEAN, ColumnKind.BIGINT, ColumnKind.STRING, ColumnKind.DOUBLE));
    table
        .properties
        .withWriterVersion(version)
        .withPageRowCountLimit(60)
        .withDictionaryEncoding("c3", true);
    table.codec = codec;
    table.rowsPerGroup = 150;
    table.distinct = 10;
    return table;
  }

  private static byte[] bytes(ParquetTable table) throws IOException {
    table.write(1);
    return Files.readAllBytes(table.path());
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW"})
  void survivesCorruptionThatNoChecksumCatches(CompressionCodecName codec) throws IOException {
    for (WriterVersion version : WriterVersion.values()) {
      ParquetTable table = table(version, codec);
      table.properties.withPageWriteChecksumEnabled(false);
      Damage.assertSurvivesCorruption(ParquetFile::open, bytes(table), 150);
    }
  }

  @Test
  @Timeout(120)
  void survivesDamageInASmallHeap() throws Exception {
    DamageRun.assertSurvives(assortedFiles(), 400);
  }

  @Test
  @Tag("full")
  @Timeout(600)
  void survivesMuchDamageInASmallHeap() throws Exception {
    DamageRun.assertSurvives(assortedFiles(), 10_000);
  }

  private Path assortedFiles() throws IOException {
    Path files = Files.createDirectory(directory.resolve("assorted"));
    for (String codec : List.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW")) {
      for (WriterVersion version : WriterVersion.values()) {
        for (int variant = 0; variant < 3; variant++) {
          ParquetTable table = table(version, CompressionCodecName.valueOf(codec));
          table.nested = variant > 0;
          table.properties.withPageWriteChecksumEnabled(variant == 2);
          Files.write(files.resolve(codec + version + variant + ".parquet"), bytes(table));
        }
      }
    }
    return files;
  }

  @Test
  void refusesTruncatedFiles() throws IOException {
    Damage.assertRefusesTruncation(
        ParquetFile::open, bytes(table(WriterVersion.PARQUET_1_0, CompressionCodecName.SNAPPY)));
  }

  @Test
  void passesOnStorageFailures() throws IOException {
    ParquetTable table = table(WriterVersion.PARQUET_1_0, CompressionCodecName.UNCOMPRESSED);
    table.rowsPerGroup = 12_000;
    Damage.assertPassesOnStorageFailures(ParquetFile::open, bytes(table));
  }

  @ParameterizedTest
  @EnumSource
  void noticesAnyFlippedByteInAChecksummedPage(WriterVersion version) throws IOException {
    ParquetTable table = table(version, CompressionCodecName.UNCOMPRESSED);
    byte[] intact = bytes(table);
    for (ColumnChunkMetaData chunk : table.chunks()) {
      int end = (int) (chunk.getStartingPos() + chunk.getTotalSize());
      var pages =
          new ByteArrayInputStream(
              intact, (int) chunk.getStartingPos(), (int) chunk.getTotalSize());
      while (pages.available() > 0) {
        for (int left = Util.readPageHeader(pages).getCompressed_page_size(); left > 0; left--) {
          int at = end - pages.available();
          byte[] bytes = intact.clone();
          bytes[at] = (byte) ~pages.read();
          assertThat(Damage.read(ParquetFile::open, new MemoryFile(bytes)))
              .as("byte %d", at)
              .isInstanceOf(FormatException.class)
              .hasMessageContaining("checksum");
        }
      }
    }
  }
}
