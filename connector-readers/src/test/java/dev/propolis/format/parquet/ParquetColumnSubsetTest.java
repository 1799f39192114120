package dev.propolis.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.format.DataFile;
import dev.propolis.format.MemoryFile;
import dev.propolis.format.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetColumnSubsetTest {
  @TempDir Path directory;

  @Test
  void readsScalarColumnsBesideNestedOnes() throws IOException {
    ParquetTable table =
        new ParquetTable(directory, List.of(ColumnKind.STRING, ColumnKind.INT, ColumnKind.DOUBLE));
    table.nested = true;
    table.assertDecodesAsParquetJava(1);
    assertThat(Rows.scalarFields(ParquetFile.open(MemoryFile.of(table.path()))))
        .containsExactly(2, 5, 8);
  }

  @Test
  void readsAnyColumnsInAnyOrder() throws IOException {
    ParquetTable table = new ParquetTable(directory, ColumnKind.ALL);
    table.properties.withPageSize(256);
    MemoryFile input = table.write(2);
    DataFile file = ParquetFile.open(input);
    List<List<Object>> expected = table.expected();
    List<Integer> fields = new ArrayList<>(Rows.scalarFields(file));
    for (int count = 0; count < 8; count++) {
      Collections.shuffle(fields, new Random(count));
      List<Integer> some = fields.subList(0, count);
      Rows.assertSame(Rows.read(file, input, some), Rows.project(expected, some));
    }
  }

  @Test
  void leavesOtherColumnsUnread() throws IOException {
    ParquetTable table =
        new ParquetTable(directory, List.of(ColumnKind.STRING, ColumnKind.INT, ColumnKind.DOUBLE));
    DataFile file = ParquetFile.open(table.write(3));
    MemoryFile input = MemoryFile.of(table.path());
    assertThat(Rows.read(file, input, List.of(1))).hasSize(table.rowsPerGroup);

    List<ColumnChunkMetaData> chunks = table.chunks();
    // The reader allows for old writers that understate a chunk's size.
    int slack = 100;
    assertThat(input.wasRead(0, chunks.get(1).getStartingPos())).isFalse();
    assertThat(input.wasRead(chunks.get(2).getStartingPos() + slack, input.length())).isFalse();
  }
}
