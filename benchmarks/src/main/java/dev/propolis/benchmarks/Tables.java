package dev.propolis.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestTable;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.TextPool;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;

/** The benchmark's tables, each generated once, from a seed, as snappy Parquet. */
final class Tables {
  // DuckDB spreads its work by row group, so one huge group would leave it a single thread.
  private static final int ROWS_PER_GROUP = 500_000;
  private static final int EVENTS = 4_000_000;

  // TPC-H cuts its comments from a pool of text. The usual 300 MB would not fit beside the rest.
  private static final int TEXT_POOL_BYTES = 100 << 20;

  private static final Map<String, String> COLUMNS =
      Map.of(
          "lineitem",
          """
          l_orderkey bigint, l_partkey bigint, l_suppkey bigint, l_linenumber int,
          l_quantity decimal(15,2), l_extendedprice decimal(15,2), l_discount decimal(15,2),
          l_tax decimal(15,2), l_returnflag string, l_linestatus string, l_shipdate date,
          l_commitdate date, l_receiptdate date, l_shipinstruct string, l_shipmode string,
          l_comment string""",
          "events",
          "id bigint, user_id bigint, session string, url string, amount double, seen timestamp");

  private final TestDatabase database;
  private final DuckDb duckDb;
  private final double scale;
  private final Map<String, TestTable> made = new HashMap<>();

  Tables(TestDatabase database, DuckDb duckDb, double scale) {
    this.database = database;
    this.duckDb = duckDb;
    this.scale = scale;
  }

  TestTable lineitem() {
    return generated(
        "lineitem",
        () -> {
          Distributions words = Distributions.getDefaultDistributions();
          TextPool text = new TextPool((int) (TEXT_POOL_BYTES * Math.min(1, scale)), words);
          return StreamSupport.stream(
                  new LineItemGenerator(scale, 1, 1, words, text).spliterator(), false)
              .map(Tables::toRow)
              .iterator();
        });
  }

  private static Object[] toRow(LineItem item) {
    return new Object[] {
      item.getOrderKey(),
      item.getPartKey(),
      item.getSupplierKey(),
      item.getLineNumber(),
      item.getQuantity(),
      BigDecimal.valueOf(item.getExtendedPriceInCents(), 2),
      BigDecimal.valueOf(item.getDiscountPercent(), 2),
      BigDecimal.valueOf(item.getTaxPercent(), 2),
      item.getReturnFlag(),
      item.getStatus(),
      LocalDate.ofEpochDay(item.getShipDate()),
      LocalDate.ofEpochDay(item.getCommitDate()),
      LocalDate.ofEpochDay(item.getReceiptDate()),
      item.getShipInstructions(),
      item.getShipMode(),
      item.getComment()
    };
  }

  /** Nearly every value is unique, so dictionaries are of no help. */
  TestTable events() {
    SplittableRandom random = new SplittableRandom(1);
    LocalDateTime start = LocalDate.of(2026, 1, 1).atStartOfDay();
    LongFunction<Object[]> event =
        id ->
            new Object[] {
              id,
              random.nextLong(50_000_000),
              new UUID(random.nextLong(), random.nextLong()).toString(),
              "https://example.com/item/"
                  + random.nextInt(10_000_000)
                  + "?ref="
                  + Long.toString(random.nextLong(1L << 30), 36),
              random.nextInt(50) == 0 ? null : Math.exp(random.nextGaussian(3, 1)),
              start.plusNanos((id * 500_000 + random.nextInt(5_000_000)) * 1000)
            };
    return generated(
        "events", () -> LongStream.range(0, (long) (EVENTS * scale)).mapToObj(event).iterator());
  }

  private TestTable generated(String name, Iterable<Object[]> rows) {
    return made.computeIfAbsent(
        name,
        unused ->
            database
                .table(name, requireNonNull(COLUMNS.get(name)))
                .rowsPerGroup(ROWS_PER_GROUP)
                .rows(rows)
                .create());
  }

  /** The same rows in the layout and encodings that DuckDB itself chooses. */
  TestTable rewritten(TestTable table) {
    TestTable copy =
        database
            .table(table.name() + "_rewritten", requireNonNull(COLUMNS.get(table.name())))
            .create();
    duckDb.execute(
        "COPY (FROM "
            + DuckDb.source(table)
            + ") TO "
            + DuckDb.quoted(copy.directory().resolve("data"))
            + " (FORMAT parquet)");
    return copy;
  }
}
