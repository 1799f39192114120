package dev.propolis.format.orc;

import dev.propolis.format.Extent;
import dev.propolis.type.HiveType;
import java.time.LocalDate;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.StringColumnStatistics;

/** Reads a stripe's statistics, as far as their writer is known to have got them right. */
final class StripeExtents {
  private StripeExtents() {}

  /** Floats, decimals, timestamps and chars have no bounds here: writers have got each wrong. */
  static Extent of(
      HiveType type, ColumnStatistics statistics, long rows, OrcFile.WriterVersion writer) {
    // Before this fix, the bounds of text were merged wrongly, and some counts were not kept.
    if (!writer.includes(OrcFile.WriterVersion.HIVE_8732)) {
      return Extent.UNKNOWN;
    }
    // A count that was not written reads as 0, so 0 does not promise that all rows are NULL.
    long values = statistics.getNumberOfValues();
    Extent counts = new Extent(null, null, values != rows, true);
    if (values == 0) {
      return counts;
    }
    if (type.isInteger()
        && statistics instanceof IntegerColumnStatistics integers
        && integers.getMinimum() <= integers.getMaximum()) {
      return counts.between(integers.getMinimum(), integers.getMaximum());
    }
    if (statistics instanceof DateColumnStatistics dates
        && dates.getMinimumDayOfEpoch() <= dates.getMaximumDayOfEpoch()) {
      return counts.between(
          LocalDate.ofEpochDay(dates.getMinimumDayOfEpoch()),
          LocalDate.ofEpochDay(dates.getMaximumDayOfEpoch()));
    }
    // Only a minimum and maximum that were not cut short are given.
    return type.equals(HiveType.STRING) && statistics instanceof StringColumnStatistics texts
        ? counts.between(texts.getMinimum(), texts.getMaximum())
        : counts;
  }
}
