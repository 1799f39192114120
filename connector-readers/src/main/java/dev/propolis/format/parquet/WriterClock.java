package dev.propolis.format.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.batch.WideColumn;
import dev.propolis.convert.Times;
import dev.propolis.type.HiveType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** The zone and calendar that Hive takes a file's times to be in, by the keys in its footer. */
final class WriterClock {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final boolean prolepticDates;
  private final @Nullable String zone;
  private final boolean legacyZoneRules;

  private WriterClock(Map<String, String> keys) {
    prolepticDates = Boolean.parseBoolean(keys.get("writer.date.proleptic"));
    zone = keys.get("writer.time.zone");
    legacyZoneRules = Boolean.parseBoolean(keys.get("writer.zone.conversion.legacy"));
  }

  static WriterClock of(FileMetaData footer) {
    Map<String, String> keys = new HashMap<>();
    for (KeyValue entry : requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
      keys.put(entry.getKey(), entry.getValue());
    }
    return new WriterClock(keys);
  }

  LongColumn dates(LongColumn stored) {
    return prolepticDates ? stored : Times.fromHybridDates(stored);
  }

  /** An INT96 is an instant in the hybrid calendar. Hive gives back the writer's wall clock. */
  WideColumn int96(BytesColumn stored) {
    LongUnaryOperator toWallClock = wallClock();
    long[] seconds = new long[stored.size()];
    long[] nanos = new long[stored.size()];
    for (int row = 0; row < seconds.length; row++) {
      if (!stored.isNull(row)) {
        int start = stored.starts()[row];
        long nanoOfDay = Cursor.longAt(stored.data(), start);
        long day = Cursor.intAt(stored.data(), start + Long.BYTES) - Times.EPOCH_JULIAN_DAY;
        seconds[row] =
            toWallClock.applyAsLong(
                day * Times.SECONDS_PER_DAY + Math.floorDiv(nanoOfDay, NANOS_PER_SECOND));
        nanos[row] = Math.floorMod(nanoOfDay, NANOS_PER_SECOND);
      }
    }
    return new WideColumn(HiveType.TIMESTAMP, seconds, nanos, seconds.length, stored.nulls());
  }

  private LongUnaryOperator wallClock() {
    // A file that names no zone is read in the zone of the Hive server, which is taken to be UTC.
    ZoneId id = zone == null ? ZoneOffset.UTC : ZoneId.of(zone);
    if (id.normalized().equals(ZoneOffset.UTC)) {
      return Times::fromHybridSecond;
    }
    if (legacyZoneRules) {
      // TimeZone knows no offsets from before 1900, where java.time has local mean time.
      TimeZone legacy = TimeZone.getTimeZone(id);
      return second -> Times.fromHybridSecond(second + legacy.getOffset(second * 1000) / 1000);
    }
    return second -> {
      long utc = Times.fromHybridSecond(second);
      return utc + id.getRules().getOffset(Instant.ofEpochSecond(utc)).getTotalSeconds();
    };
  }
}
