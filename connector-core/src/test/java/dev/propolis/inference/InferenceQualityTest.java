package dev.propolis.inference;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.HiveConnection;
import dev.propolis.Scan;
import dev.propolis.check.Check;
import dev.propolis.result.CheckResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import dev.propolis.testkit.TestMetastore;
import dev.propolis.testkit.TestTable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Checks that are inferred from 30 days, against the next 7 and against planted faults. */
@ExtendWith(MetastoreExtension.class)
class InferenceQualityTest {
  private static final int LEARNED_DAYS = 30;
  private static final int LATER_DAYS = 7;

  /** For each fault, the columns in which an analyst would call it one. */
  private static final Map<Fault, String> PLANTED =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(
                  Fault.MISSING,
                  "order_id customer_id status total placed_at invoice device celsius taken_at event_id browser url payment_no amount currency booked name email born tier ticker open"),
              Map.entry(
                  Fault.NEGATIVE,
                  "order_id total humidity load_kw millis amount fee rating open volume"),
              Map.entry(Fault.THOUSANDFOLD, "total humidity load_kw fee rating open"),
              Map.entry(Fault.CENTS_IN_ALL_ROWS, "total fee amount open high"),
              Map.entry(Fault.UNKNOWN_CATEGORY, "status browser currency tier weekday"),
              Map.entry(Fault.OTHER_CASE, "status currency tier country ticker device"),
              Map.entry(
                  Fault.PLACEHOLDER, "invoice device event_id url email phone postcode country"),
              Map.entry(Fault.BLANK, "status invoice event_id name email postcode ticker"),
              Map.entry(Fault.CUT_SHORT, "invoice device event_id url email phone postcode"),
              Map.entry(Fault.REPEATED_KEY, "order_id invoice event_id payment_no email"),
              Map.entry(Fault.FUTURE, "placed_at taken_at booked born"),
              Map.entry(Fault.YEAR_1900, "placed_at taken_at booked born")));

  private final List<String> falseAlarms = new ArrayList<>();
  private final List<String> missed = new ArrayList<>();
  private int checkCount;
  private int faultCount;

  @Test
  void defaultLevel(TestMetastore metastore) {
    assertQuality(metastore, 1, 1);
  }

  @Test
  @Tag("full")
  void defaultLevelOnManySeeds(TestMetastore metastore) {
    assertQuality(metastore, 101, 110);
  }

  private void assertQuality(TestMetastore metastore, long firstSeed, long lastSeed) {
    try (HiveConnection hive = HiveConnection.builder(metastore.uri()).allowLocalFiles().open()) {
      for (long seed = firstSeed; seed <= lastSeed; seed++) {
        for (Shape shape : Shape.values()) {
          measure(hive, metastore.createDatabase(), shape, seed);
        }
      }
    }
    String figures =
        "%d of %d checks raised a false alarm: %s%n%d of %d faults were missed: %s"
            .formatted(
                falseAlarms.size(),
                checkCount,
                falseAlarms,
                missed.size(),
                faultCount,
                missed.stream().collect(groupingBy(fault -> fault, TreeMap::new, counting())));
    System.out.println(figures);
    assertThat(100 * falseAlarms.size()).as(figures).isLessThan(checkCount);
    assertThat(10 * missed.size()).as(figures).isLessThanOrEqualTo(faultCount);
  }

  private void measure(HiveConnection hive, TestDatabase db, Shape shape, long seed) {
    TestTable table = db.table("t", shape.columns).partitionedBy("day date").create();
    IntStream.range(0, LEARNED_DAYS)
        .forEach(
            day -> table.partition(Shape.date(day).toString()).rows(shape.day(seed, day)).create());
    List<Check> checks = hive.datastore(db.name()).profile().infer().run().checks();
    checkCount += checks.size();

    IntStream.range(LEARNED_DAYS, LEARNED_DAYS + LATER_DAYS)
        .forEach(
            day -> table.partition(Shape.date(day).toString()).rows(shape.day(seed, day)).create());
    Scan scan = hive.datastore(db.name()).scan().checks(checks);
    List<String> alarms = alarms(scan);
    alarms.forEach(id -> falseAlarms.add(shape + " " + id));

    List<String> names =
        Stream.of(shape.columns.split(", ")).map(column -> column.split(" ", -1)[0]).toList();
    List<Object[]> clean = shape.day(seed, LEARNED_DAYS);
    for (Fault fault : Fault.values()) {
      for (String name :
          names.stream().filter(List.of(PLANTED.get(fault).split(" "))::contains).toList()) {
        // Before the clean days, so that the partition key is no fault of its own.
        LocalDate day = Shape.date(-1 - ++faultCount % 200);
        table
            .partition(day.toString())
            .rows(
                IntStream.range(0, clean.size())
                    .mapToObj(i -> fault.plant(clean.get(i), i, names.indexOf(name), clean))
                    .toList())
            .create();
        if (alarms(scan.where("day = '" + day + "'")).stream()
            .noneMatch(id -> id.endsWith("__" + name) && !alarms.contains(id))) {
          missed.add(fault + " in " + name);
        }
      }
    }
  }

  private static List<String> alarms(Scan scan) {
    return scan.run().tables().get(0).checks().stream()
        .filter(check -> check.status() != CheckResult.Status.PASSED)
        .map(CheckResult::id)
        .toList();
  }
}
