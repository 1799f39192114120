package dev.propolis.format.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.format.Damage;
import dev.propolis.format.DamageRun;
import dev.propolis.format.MemoryFile;
import dev.propolis.format.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OrcDamageTest {
  @TempDir Path directory;

  private byte[] bytes(CompressionKind codec, boolean dictionary) throws IOException {
    OrcTable table =
        new OrcTable(
            directory, List.of("bigint", "string", "binary", "timestamp", "decimal(38,10)"));
    table.codec = codec;
    table.dictionary = dictionary;
    table.stripes = 1;
    table.rowsPerStripe = 60;
    table.write(1);
    return Files.readAllBytes(table.path());
  }

  @ParameterizedTest
  @CsvSource({"NONE,false", "NONE,true", "ZLIB,true", "SNAPPY,false", "ZSTD,false"})
  void survivesCorruption(CompressionKind codec, boolean dictionary) throws IOException {
    Damage.assertSurvivesCorruption(OrcDataFile::open, bytes(codec, dictionary), 300);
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

  @ParameterizedTest
  @CsvSource({"NONE,false", "SNAPPY,true"})
  void acceptsLengthsThatAreLargeButTrue(CompressionKind codec, boolean dictionary)
      throws IOException {
    OrcTable table = new OrcTable(directory, List.of("array<array<array<string>>>"));
    table.codec = codec;
    table.dictionary = dictionary;
    table.nullShare = 0;
    table.stripes = 1;
    table.rowsPerStripe = 200_000;
    table.write(1);
    MemoryFile input = MemoryFile.of(table.path());
    assertThat(Rows.read(OrcDataFile.open(input), input, List.of(0)).size()).isEqualTo(200_000);
  }

  private Path assortedFiles() throws IOException {
    Path files = Files.createDirectory(directory.resolve("assorted"));
    List<String> flat =
        List.of("boolean", "bigint", "string", "binary", "timestamp", "decimal(38,10)");
    List<String> nested =
        List.of(
            "array<array<string>>", "map<string,decimal(38,10)>", "struct<a:array<int>,b:binary>");
    for (String codec : List.of("NONE", "ZLIB", "SNAPPY", "ZSTD", "LZ4")) {
      for (int variant = 0; variant < 4; variant++) {
        OrcTable table = new OrcTable(directory, variant < 2 ? flat : nested);
        table.codec = CompressionKind.valueOf(codec);
        table.dictionary = variant % 2 == 0;
        table.rowsPerStripe = 40;
        table.write(variant);
        Files.move(table.path(), files.resolve(codec + variant + ".orc"));
      }
    }
    return files;
  }

  @Test
  void refusesTruncatedFiles() throws IOException {
    Damage.assertRefusesTruncation(OrcDataFile::open, bytes(CompressionKind.ZLIB, true));
  }

  @Test
  void passesOnStorageFailures() throws IOException {
    Damage.assertPassesOnStorageFailures(OrcDataFile::open, bytes(CompressionKind.ZLIB, true));
  }
}
