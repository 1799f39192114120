package dev.propolis.benchmarks;

import dev.propolis.RecordReader;
import dev.propolis.RecordWriter;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.temporal.JulianFields;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;

/** The same records into a snappy Parquet file, on one thread. DuckDB reads both files back. */
final class WriteContests {
  private static final long ROWS = 1_000_000;

  // What the example writer needs for the same file as Hive's.
  private static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          """
          message events {
            optional int64 id; optional int64 user_id; optional binary session (STRING);
            optional binary url (STRING); optional double amount; optional int96 seen;
          }\
          """);

  static final Contest CONTEST =
      new Contest("Write events", "parquet-java's example writer", 1, WriteContests::sides);

  private WriteContests() {}

  private static Contest.Sides sides(Arena arena) {
    List<Object[]> records;
    try (RecordReader rows = arena.datastore().read(arena.table(Inputs.EVENTS).name()).open()) {
      // Few enough to hold, so that neither side pays for making them.
      records =
          rows.stream()
              .limit(arena.settings().scaled(ROWS / 4))
              .map(row -> row.toMap().values().toArray())
              .toList();
    }
    Iterable<Object[]> repeated =
        () -> Collections.nCopies(4, records).stream().flatMap(List::stream).iterator();
    TestTable table = arena.database().table("written", Inputs.EVENTS.columns()).create();
    Path example = table.directory().resolveSibling("example.parquet");
    ours(arena, table, repeated);
    theirs(example, repeated);
    String digest = "SELECT count(*) AS rows, sum(hash(t)) AS sum FROM %s t";
    Race.requireAgreement(
        arena.duckDb().row(digest.formatted(DuckDb.source(table))),
        arena.duckDb().row(digest.formatted(DuckDb.source(example))));
    return new Contest.Sides(() -> ours(arena, table, repeated), () -> theirs(example, repeated));
  }

  private static Map<String, @Nullable Object> ours(
      Arena arena, TestTable table, Iterable<Object[]> records) {
    try (RecordWriter writer = arena.datastore().write(table.name()).replacing().open()) {
      records.forEach(writer::write);
      return Map.of("rows", writer.commit().records());
    }
  }

  private static Map<String, @Nullable Object> theirs(Path file, Iterable<Object[]> records) {
    long rows = 0;
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(SCHEMA)
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (Object[] record : records) {
        writer.write(toGroup(record));
        rows++;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Map.of("rows", rows);
  }

  private static Group toGroup(Object[] record) {
    Group group = new SimpleGroup(SCHEMA);
    group.add(0, (long) record[0]);
    group.add(1, (long) record[1]);
    group.add(2, (String) record[2]);
    group.add(3, (String) record[3]);
    if (record[4] instanceof Double amount) {
      group.add(4, amount);
    }
    LocalDateTime seen = (LocalDateTime) record[5];
    group.add(
        5,
        new NanoTime(
            (int) seen.getLong(JulianFields.JULIAN_DAY), seen.toLocalTime().toNanoOfDay()));
    return group;
  }
}
