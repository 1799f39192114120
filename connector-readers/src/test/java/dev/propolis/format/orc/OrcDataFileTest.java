package dev.propolis.format.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.batch.Batch;
import dev.propolis.format.DataFile;
import dev.propolis.format.MemoryFile;
import dev.propolis.format.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrcDataFileTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"0,false", "0,true", "0.25,false", "0.25,true", "1,false", "1,true"})
  void readsEveryType(double nullShare, boolean dictionary) throws IOException {
    OrcTable table = new OrcTable(directory, OrcTable.TYPES);
    table.nullShare = nullShare;
    table.dictionary = dictionary;
    table.rowsPerStripe = Batch.MAX_ROWS + 100;
    table.assertReadsAsWritten(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsRepeatingVectorsBetweenOthers(boolean dictionary) throws IOException {
    OrcTable table = new OrcTable(directory, OrcTable.TYPES);
    table.dictionary = dictionary;
    table.nullShare = 0.5;
    table.stripes = 1;
    table.rowsPerStripe = 6 * Batch.MAX_ROWS;
    table.runLength = Batch.MAX_ROWS * 3 / 2;
    table.assertReadsAsWritten(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsStripesOfOneValueSuchAsTheEmptyString(boolean dictionary) throws IOException {
    OrcTable table = new OrcTable(directory, List.of("string", "char(1)", "binary"));
    table.dictionary = dictionary;
    table.stripes = 40;
    table.rowsPerStripe = 3;
    table.runLength = 3;
    assertThat(table.write(3)).anyMatch(row -> "".equals(row.get(0)));
    table.assertReadsAsWritten(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"})
  void decompresses(CompressionKind codec) throws IOException {
    OrcTable table = new OrcTable(directory, OrcTable.TYPES);
    table.codec = codec;
    table.distinct = 20;
    table.assertReadsAsWritten(4);
  }

  @Test
  void readsAnyColumnsInAnyOrderOrNoneAtAll() throws IOException {
    OrcTable table = new OrcTable(directory, OrcTable.TYPES);
    List<List<Object>> written = table.write(5);
    MemoryFile input = MemoryFile.of(table.path());
    DataFile file = OrcDataFile.open(input);
    List<Integer> fields = new ArrayList<>(Rows.scalarFields(file));
    for (int count = 0; count < 8; count++) {
      Collections.shuffle(fields, new Random(count));
      List<Integer> some = fields.subList(0, count);
      Rows.assertSame(Rows.read(file, input, some), Rows.project(written, some));
    }
  }

  @Test
  void readsAFileWithoutRows() throws IOException {
    OrcTable table = new OrcTable(directory, OrcTable.TYPES);
    table.stripes = 0;
    table.assertReadsAsWritten(6);
  }
}
