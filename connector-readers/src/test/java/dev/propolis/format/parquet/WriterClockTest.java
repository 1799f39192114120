package dev.propolis.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.format.MemoryFile;
import dev.propolis.format.Rows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriterClockTest {
  @TempDir Path directory;

  private Object read(String declaration, Object stored, Map<String, String> footerKeys)
      throws IOException {
    ParquetTable table =
        new ParquetTable(directory, List.of(new ColumnKind(declaration, "", r -> stored, v -> v)));
    table.nulls = ParquetTable.Nulls.NONE;
    table.rowsPerGroup = 1;
    table.footerKeys = footerKeys;
    MemoryFile input = table.write(1);
    return Rows.read(ParquetFile.open(input), input).get(0).get(0);
  }

  @ParameterizedTest
  @CsvSource({"true,1582-10-14", "false,1582-10-04"})
  void readsDatesInTheWritersCalendar(String proleptic, LocalDate expected) throws IOException {
    int day = (int) LocalDate.of(1582, 10, 14).toEpochDay();
    assertThat(read("int32 %s (DATE)", day, Map.of("writer.date.proleptic", proleptic)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "UTC,false,2020-07-01,2020-07-01T00:00",
    "America/New_York,false,2020-07-01,2020-06-30T20:00",
    "America/New_York,true,2020-01-01,2019-12-31T19:00",
    "America/New_York,false,1800-01-01,1799-12-31T19:03:58",
    "America/New_York,true,1800-01-01,1799-12-31T19:00"
  })
  void readsInt96OnTheWritersWallClock(
      String zone, String legacy, LocalDate utcMidnight, LocalDateTime expected)
      throws IOException {
    byte[] stored =
        ByteBuffer.allocate(12)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(8, (int) utcMidnight.toEpochDay() + 2_440_588)
            .array();
    assertThat(
            read(
                "int96 %s",
                Binary.fromConstantByteArray(stored),
                Map.of("writer.time.zone", zone, "writer.zone.conversion.legacy", legacy)))
        .isEqualTo(expected);
  }
}
