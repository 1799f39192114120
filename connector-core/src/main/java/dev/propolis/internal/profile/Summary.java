package dev.propolis.internal.profile;

import dev.propolis.batch.DoubleColumn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The counts, bounds and moments of a field's values. */
final class Summary {
  final Bounds bounds = new Bounds();
  final Moments moments = new Moments();
  long nanCount;
  long infiniteCount;

  /** Takes values that are not NULL, and returns the finite ones. */
  Weighted add(Weighted present) {
    Weighted finite = present;
    Weighted ordered = present;
    if (present.values() instanceof DoubleColumn column && !allFinite(column)) {
      ordered = present.keep(row -> !Double.isNaN(column.values()[row]));
      finite = present.keep(row -> Double.isFinite(column.values()[row]));
      nanCount += present.total() - ordered.total();
      infiniteCount += ordered.total() - finite.total();
    }
    Bounds range = Bounds.of(finite.values());
    bounds.merge(ordered.size() == finite.size() ? range : Bounds.of(ordered.values()));
    if (finite.values().type().isNumber() && finite.size() > 0) {
      moments.add(finite, range);
    }
    return finite;
  }

  private static boolean allFinite(DoubleColumn column) {
    double[] values = column.values();
    for (int row = 0; row < column.size(); row++) {
      if (!Double.isFinite(values[row])) {
        return false;
      }
    }
    return true;
  }

  Summary onlyCounts() {
    Summary counts = new Summary();
    counts.nanCount = nanCount;
    counts.infiniteCount = infiniteCount;
    return counts;
  }

  void merge(Summary other) {
    nanCount += other.nanCount;
    infiniteCount += other.infiniteCount;
    bounds.merge(other.bounds);
    moments.merge(other.moments);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(nanCount);
    out.writeLong(infiniteCount);
    bounds.writeTo(out);
    moments.writeTo(out);
  }

  void readFrom(DataInput in) throws IOException {
    nanCount = in.readLong();
    infiniteCount = in.readLong();
    bounds.readFrom(in);
    moments.readFrom(in);
  }
}
