package dev.propolis.cli;

import static java.util.Objects.requireNonNull;

import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The demo's database: two tables that are read, with planted faults, and four that are declined.
 */
final class SalesWarehouse {
  private static final int CUSTOMERS = 2_000;
  private static final int DAYS = 7;
  private static final int ORDERS_PER_DAY = 10_000;
  private static final LocalDate FIRST_DAY = LocalDate.of(2026, 3, 1);
  private static final List<String> STATUSES =
      List.of("placed", "shipped", "delivered", "delivered", "delivered", "returned");
  private static final List<String> COUNTRIES = List.of("DE", "FR", "GB", "JP", "US", "US");

  private final SplittableRandom random = new SplittableRandom(1);
  private final TestTable orders;
  private final TestTable customers;
  private final Path checks;
  private int days = DAYS;

  SalesWarehouse(TestMetastore metastore) throws IOException {
    TestDatabase sales = metastore.createDatabase("sales");
    orders =
        sales
            .table(
                "orders",
                "order_id bigint, customer_id int, status string, total decimal(10,2), placed_at timestamp")
            .partitionedBy("day date")
            .rows(orders(0, DAYS))
            .create();
    customers =
        sales
            .table(
                "customers",
                "customer_id int, name string, email string, country char(2), joined date")
            .storedAs(TableFormat.ORC)
            .managed()
            .rows(customers(true))
            .create();

    sales
        .table("order_audit", "order_id bigint, change string")
        .managed()
        .parameter("transactional", "true")
        .parameter("transactional_properties", "insert_only")
        .row(1L, "placed")
        .create();
    sales.view(
        "v_active_customers", "customer_id int", "SELECT DISTINCT customer_id FROM sales.orders");
    sales.table("raw_events", "line string").storedAs(TableFormat.TEXTFILE).row("login").create();
    sales
        .table("sessions_delta", "col array<string>")
        .formatClasses(
            "org.apache.hadoop.mapred.SequenceFileInputFormat",
            "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat",
            "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe")
        .parameter("spark.sql.sources.provider", "delta")
        .create();

    checks = metastore.directory().resolve("checks.yaml");
    try (InputStream yaml =
        requireNonNull(SalesWarehouse.class.getResourceAsStream("demo-checks.yaml"))) {
      Files.copy(yaml, checks);
    }
  }

  Path checks() {
    return checks;
  }

  /** The morning after the last orders. */
  LocalDate today() {
    return FIRST_DAY.plusDays(days);
  }

  void addDay() {
    orders.insert(orders(days, days + 1));
    days++;
  }

  void mendAddresses() throws IOException {
    for (Path file : customers.files()) {
      Files.delete(file);
    }
    customers.insert(customers(false));
  }

  private List<Object[]> orders(int fromDay, int toDay) {
    return IntStream.range(fromDay * ORDERS_PER_DAY, toDay * ORDERS_PER_DAY)
        .mapToObj(i -> order(i, random))
        .toList();
  }

  private List<Object[]> customers(boolean faulty) {
    return IntStream.rangeClosed(1, CUSTOMERS)
        .mapToObj(id -> customer(id, faulty, random))
        .toList();
  }

  /** The faults: a repeated id, missing customers, misspelled statuses and negative totals. */
  private static @Nullable Object[] order(int i, SplittableRandom random) {
    LocalDate day = FIRST_DAY.plusDays(i / ORDERS_PER_DAY);
    long cents = Math.round(Math.exp(random.nextGaussian(8.3, 0.8)));
    return new Object[] {
      i == 41_000 ? 100_017L : 100_000L + i,
      i % 5_000 == 4_321 ? null : 1 + random.nextInt(CUSTOMERS),
      i == 52_525
          ? "shiped"
          : i == 94_949 ? "retruned" : STATUSES.get(random.nextInt(STATUSES.size())),
      BigDecimal.valueOf(i % 25_000 == 777 ? -cents : cents, 2),
      day.atStartOfDay().plusSeconds(random.nextInt(86_400)),
      day
    };
  }

  /** The fault: 4 addresses without an at sign. */
  private static Object[] customer(int id, boolean faulty, SplittableRandom random) {
    return new Object[] {
      id,
      "Customer " + id,
      "customer" + id + (faulty && id % 450 == 0 ? "." : "@") + "example.com",
      COUNTRIES.get(random.nextInt(COUNTRIES.size())),
      FIRST_DAY.minusDays(random.nextInt(1_500))
    };
  }
}
