package dev.propolis.cli;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.HiveConnection;
import dev.propolis.Read;
import dev.propolis.RecordReader;
import dev.propolis.Row;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "read",
    description = "Print the rows of a table.",
    footer = {
      "  propolis read sales.orders --where \"total < 0\" --limit 5",
      "  propolis read sales.orders --columns order_id,total --format csv"
    })
final class ReadCommand extends Subcommand {
  /** A table's columns are sized, and the output is checked, once for this many rows. */
  private static final int PAGE_ROWS = 1000;

  enum Format {
    TABLE,
    JSONL,
    CSV
  }

  @Parameters(
      paramLabel = "TABLE",
      description = "Such as sales.orders, or orders in database default.")
  private String table = "";

  @Mixin private ConfigOptions settings = new ConfigOptions();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();
  @Mixin private ColumnsOption columns = new ColumnsOption();
  @Mixin private FilterOptions filter = new FilterOptions();

  @Option(names = "--limit", paramLabel = "N", description = "At most this many rows.")
  private long limit = Long.MAX_VALUE;

  @Option(names = "--format", paramLabel = "table|jsonl|csv", description = "Default: table.")
  private Format format = Format.TABLE;

  @Option(names = "--json", description = "The same as --format jsonl.")
  private boolean json;

  @Override
  ExitCode run(Console console) {
    Usage.require(limit >= 0, "--limit must be 0 or more, but is " + limit + ".");
    Usage.require(!json || format != Format.CSV, "Give either --json or --format csv.");
    int dot = table.indexOf('.');
    try (HiveConnection hive = connection.builder(settings.onlyConnection()).open()) {
      Read read =
          hive.datastore(dot < 0 ? "default" : table.substring(0, dot))
              .read(table.substring(dot + 1))
              .columns(columns.names);
      try (RecordReader reader = filter.applyTo(read).open()) {
        print(reader, console);
        reader.warnings().forEach(warning -> console.note("Warning: " + warning));
      }
    }
    return ExitCode.PASSED;
  }

  private void print(RecordReader reader, Console console) {
    List<Field> fields = reader.fields();
    TextTable page =
        new TextTable(
            fields.stream()
                .map(field -> (field.type().isNumber() ? ">" : "") + field.name())
                .toArray(String[]::new));
    Format chosen = json ? Format.JSONL : format;
    if (chosen == Format.CSV) {
      console.out().println(Csv.header(fields));
    }
    for (long count = 1; count <= limit && reader.hasNext(); count++) {
      Row row = reader.next();
      switch (chosen) {
        case JSONL -> console.json(PlainValues.ofEach(row.toMap()));
        case CSV -> console.out().println(Csv.line(row));
        case TABLE ->
            page.add(
                IntStream.range(0, fields.size())
                    .mapToObj(
                        i -> Csv.asText(requireNonNullElse(PlainValues.of(row.get(i)), "NULL")))
                    .toArray());
      }
      if (count % PAGE_ROWS == 0) {
        if (chosen == Format.TABLE) {
          page.flush(console);
        }
        if (console.out().checkError()) {
          return;
        }
      }
    }
    if (chosen == Format.TABLE) {
      page.flush(console);
    }
  }
}
