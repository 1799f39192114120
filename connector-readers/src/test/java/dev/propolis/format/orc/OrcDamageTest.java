package dev.propolis.format.orc;

import dev.propolis.format.Damage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.orc.CompressionKind;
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
  void refusesTruncatedFiles() throws IOException {
    Damage.assertRefusesTruncation(OrcDataFile::open, bytes(CompressionKind.ZLIB, true));
  }

  @Test
  void passesOnStorageFailures() throws IOException {
    Damage.assertPassesOnStorageFailures(OrcDataFile::open, bytes(CompressionKind.ZLIB, true));
  }
}
