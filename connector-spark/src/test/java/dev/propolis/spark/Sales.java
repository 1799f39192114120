package dev.propolis.spark;

import static java.util.stream.Collectors.joining;

import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The tables that the examples in the manual of rules are written for, with faults of each kind.
 */
final class Sales {
  static final int DAYS = 20;

  private static final String COLUMNS =
      "id bigint, customer_id int, status string, total decimal(9,2), net decimal(9,2), quantity int,"
          + " placed timestamp, shipped timestamp, email string, card string, note string, labels array<string>";
  private static final String MORE_CHECKS =
      """
      - {id: whole, rule_type: unique, container: orders, fields: [id]}
      - {id: per_status, rule_type: unique, container: orders, fields: [id], properties: {group_by: [status]}}
      - id: known_per_status
        rule_type: existsIn
        container: orders
        fields: [customer_id]
        filter: quantity > 1
        properties: {ref_container_name: customers, field_name: id, group_by: [status], on_null: fail}
      - id: median_per_status
        rule_type: statistic
        container: orders
        fields: [net]
        properties: {statistic: median, max: 400, group_by: [status]}
      - {id: entropy, rule_type: statistic, container: orders, fields: [email], properties: {statistic: entropy, max: 1}}
      - id: all_changes
        rule_type: dataDiff
        container: orders
        properties: {ref_container_name: orders_copy, id_field_names: [customer_id]}
      - id: distinct_of_both
        rule_type: aggregationComparison
        container: orders
        properties: {expression: count(DISTINCT id), comparison: eq, ref_container_name: orders_copy, ref_expression: count(DISTINCT id)}
      - {id: nobody, rule_type: existsIn, container: orders, fields: [id], properties: {ref_container_name: nothing, field_name: id}}
      - {id: no_rows, rule_type: existsIn, container: nothing, fields: [id], properties: {ref_container_name: orders, field_name: id}}
      """;

  final TestDatabase db = TestMetastore.shared().createDatabase();
  final TestTable orders = table("orders", TableFormat.PARQUET);

  Sales() {
    TestTable copy = table("orders_copy", TableFormat.ORC);
    Random random = new Random(11);
    List<Object[]> copied = new ArrayList<>();
    // One day has so many files that its states are merged over two levels.
    for (int file = 0; file < DAYS + 120; file++) {
      List<Object[]> rows = rows(random, file < DAYS ? file : 3);
      orders.insert(rows);
      rows.stream().filter(row -> random.nextInt(50) > 0).forEach(copied::add);
    }
    copied.stream().limit(40).forEach(row -> row[3] = 1);
    copied.addAll(rows(random, 5));
    copy.insert(copied);
    db.table("customers", "id int, email string, blocked boolean")
        .rows(
            IntStream.range(0, 290)
                .mapToObj(id -> new Object[] {id, email(id), id % 40 == 0})
                .toList())
        .create();
    db.table("nothing", "id bigint").partitionedBy("day string").create();
  }

  private TestTable table(String name, TableFormat format) {
    return db.table(name, COLUMNS).partitionedBy("day string").storedAs(format).create();
  }

  private static String email(int customer) {
    return "c" + customer + "@example.com";
  }

  static List<Object[]> rows(Random random, int day) {
    List<Object[]> rows = new ArrayList<>();
    for (int i = 0; i < 25; i++) {
      int customer = random.nextInt(300);
      int net = random.nextInt(900) - 5;
      LocalDateTime placed = LocalDateTime.of(2026, 3, 1 + day, random.nextInt(24), 0);
      rows.add(
          new Object[] {
            random.nextInt(20_000),
            random.nextInt(60) == 0 ? null : customer,
            List.of("placed", "shipped", "Lost", "x").get(random.nextInt(4)),
            net + random.nextInt(2),
            net,
            random.nextInt(4),
            placed,
            random.nextInt(9) == 0 ? null : placed.plusHours(random.nextInt(50) - 2),
            random.nextInt(30) == 0 ? null : email(customer),
            random.nextInt(20) == 0 ? "4111 1111 1111 1111" : null,
            random.nextBoolean() ? "see https://example.com" : "12",
            random.nextBoolean() ? List.of() : List.of("gift", "test"),
            String.valueOf(20260301 + day)
          });
    }
    return rows;
  }

  /** Another test makes sure that the manual has an example of every rule. */
  static List<Check> checks() throws IOException {
    String examples =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/rules.md")))
            .results()
            .map(block -> block.group(1))
            .collect(joining());
    return CheckFiles.parse(examples + MORE_CHECKS);
  }
}
