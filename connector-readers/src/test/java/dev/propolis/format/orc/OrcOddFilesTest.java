package dev.propolis.format.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.format.FormatException;
import dev.propolis.format.MemoryFile;
import dev.propolis.format.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.function.ObjIntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Valid files that random tables do not come near. */
@Isolated("orc-core takes a writer's zone only from the JVM's default")
class OrcOddFilesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"America/Los_Angeles", "Europe/Berlin", "Australia/Lord_Howe"})
  void readsTheWallClockOfAWriterInAnotherZone(ZoneId zone) throws IOException {
    Instant gapOrOverlap =
        zone.getRules().nextTransition(Instant.parse("2023-01-01T00:00:00Z")).getInstant();
    List<Instant> instants = new ArrayList<>();
    for (Instant edge :
        List.of(
            gapOrOverlap,
            zone.getRules().nextTransition(gapOrOverlap).getInstant(),
            LocalDateTime.of(1970, 1, 1, 0, 0).atZone(zone).toInstant(),
            // The format cannot tell the last second before the epoch from the first after it.
            Instant.EPOCH.minusSeconds(2),
            Instant.EPOCH.plusSeconds(1))) {
      for (long nanos : new long[] {-1_800_000_000_000L, -500_000_000, -1, 0, 1, 999_999_999}) {
        instants.add(edge.plusNanos(nanos));
      }
    }
    TimeZone before = TimeZone.getDefault();
    MemoryFile input;
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      input =
          write(
              "timestamp",
              instants.size(),
              (vector, row) ->
                  ((TimestampColumnVector) vector).set(row, Timestamp.from(instants.get(row))));
    } finally {
      TimeZone.setDefault(before);
    }

    assertThat(read(input))
        .isEqualTo(instants.stream().map(time -> LocalDateTime.ofInstant(time, zone)).toList());
  }

  /** Each type's default value repeats, which is as few bytes for an element as ORC can write. */
  @ParameterizedTest
  @ValueSource(
      strings = {"boolean", "tinyint", "bigint", "array<int>", "struct<u:uniontype<int,bigint>>"})
  void acceptsLongListsInFewBytes(String element) throws IOException {
    int length = 300_000;
    MemoryFile input =
        write(
            "array<" + element + ">",
            1,
            (vector, row) -> {
              ListColumnVector list = (ListColumnVector) vector;
              list.child.ensureSize(length, false);
              list.lengths[row] = length;
              list.childCount = length;
            });

    assertThat(((List<?>) read(input).get(0)).size()).isEqualTo(length);
  }

  @Test
  void refusesAnAbsurdlyDeepSchema() throws IOException {
    OrcProto.Footer.Builder footer = OrcProto.Footer.newBuilder();
    for (int id = 1; id < 100_000; id++) {
      footer
          .addTypesBuilder()
          .setKind(OrcProto.Type.Kind.STRUCT)
          .addFieldNames("a")
          .addSubtypes(id);
    }
    footer.addTypesBuilder().setKind(OrcProto.Type.Kind.INT);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(new byte[] {'O', 'R', 'C'});
    footer.build().writeTo(bytes);
    OrcProto.PostScript postScript =
        OrcProto.PostScript.newBuilder()
            .setFooterLength(bytes.size() - 3)
            .addAllVersion(List.of(0, 12))
            .setMagic("ORC")
            .build();
    postScript.writeTo(bytes);
    bytes.write(postScript.getSerializedSize());

    assertThatThrownBy(() -> OrcDataFile.open(new MemoryFile(bytes.toByteArray())))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("nested too deeply");
  }

  private static List<Object> read(MemoryFile input) throws IOException {
    return Rows.read(OrcDataFile.open(input), input, List.of(0)).stream()
        .map(row -> row.get(0))
        .toList();
  }

  private MemoryFile write(String type, int rows, ObjIntConsumer<ColumnVector> fill)
      throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<c:" + type + ">");
    Path path = directory.resolve("odd.orc");
    Configuration configuration = new Configuration(false);
    try (RawLocalFileSystem files = new RawLocalFileSystem()) {
      files.initialize(URI.create("file:///"), configuration);
      try (Writer writer =
          OrcFile.createWriter(
              new org.apache.hadoop.fs.Path(path.toUri()),
              OrcFile.writerOptions(configuration).fileSystem(files).setSchema(schema))) {
        VectorizedRowBatch batch = schema.createRowBatch(rows);
        for (; batch.size < rows; batch.size++) {
          fill.accept(batch.cols[0], batch.size);
        }
        writer.addRowBatch(batch);
      }
    }
    return MemoryFile.of(path);
  }
}
