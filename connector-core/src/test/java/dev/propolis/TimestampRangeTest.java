package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.result.FieldProfile;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(MetastoreExtension.class)
class TimestampRangeTest {
  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC"})
  void everyYearKeepsItsNanoseconds(TableFormat format, TestDatabase db) {
    List<LocalDateTime> written = new ArrayList<>();
    written.add(LocalDateTime.parse("0001-01-01T00:00:00.000000001"));
    written.add(LocalDateTime.parse("9999-12-31T23:59:59.999999999"));
    SplittableRandom random = new SplittableRandom(1);
    for (int year = 1; year <= 9999; year++) {
      written.add(
          LocalDateTime.of(year, 1, 1, 0, 0).plusNanos(random.nextLong(365 * 86_400_000_000_000L)));
    }
    db.table("t", "ts timestamp")
        .storedAs(format)
        .rows(written.stream().map(time -> new Object[] {time}).toList())
        .create();

    try (HiveConnection hive =
            HiveConnection.builder(db.metastore().uri()).allowLocalFiles().open();
        RecordReader reader = hive.datastore(db.name()).read("t").open()) {
      for (LocalDateTime time : written) {
        assertThat(reader.next().toMap().get("ts")).isEqualTo(time);
      }
      assertThat(reader.hasNext()).isFalse();
      assertThat(hive.datastore(db.name()).profile().run().tables().get(0).field("ts"))
          .extracting(FieldProfile::min, FieldProfile::max)
          .containsExactly("0001-01-01 00:00:00.000000001", "9999-12-31 23:59:59.999999999");
    }
  }
}
