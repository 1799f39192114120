package dev.propolis.internal.profile;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.internal.support.Blobs;
import dev.propolis.result.FieldProfile;
import dev.propolis.type.HiveType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct count, quantiles and top values of a field. Every value is counted until there are
 * more than {@link #EXACT_LIMIT} different ones, and from then on three sketches take over.
 */
final class Distribution {
  private static final int EXACT_LIMIT = 4096;

  private static final int TOP_VALUES = 10;

  // 2^14 registers give a standard error of 0.61%, so 2% is over three of them.
  private static final int DISTINCT_PRECISION = 14;

  private final HiveType type;
  private final TextForms forms = new TextForms();
  private long rows;
  private ValueCounts exact = new ValueCounts();
  private @Nullable Sketches sketches;

  // Needed only while batches are being added.
  private @Nullable SplittableRandom random;
  private long[] hashes = new long[0];

  private record Sketches(
      UltraLogLog distinct, FrequentValues frequent, QuantileSketch quantiles) {}

  Distribution(HiveType type) {
    this.type = type;
  }

  /** Sampling is seeded by where a split starts, so that every run gives the same figures. */
  void seedOnce(long firstPosition) {
    if (random == null) {
      random = new SplittableRandom(Hashes.mix(firstPosition));
    }
  }

  /** Adds values that are not NULL. Only the finite ones among them are ranked. */
  void add(Weighted values, Weighted finite) {
    if (hashes.length < values.size()) {
      hashes = new long[values.size()];
    }
    Hashes.of(values.values(), hashes);
    rows += values.total();
    if (type.isText()) {
      forms.add(values, requireNonNull(random));
    }
    if (sketches == null) {
      countExactly(values);
      return;
    }
    UltraLogLog distinct = sketches.distinct();
    for (int row = 0; row < values.size(); row++) {
      distinct.add(hashes[row]);
    }
    sketches.frequent().add(values, hashes, rows, requireNonNull(random));
    if (isRanked()) {
      sketches.quantiles().add(finite, random);
    }
  }

  private void countExactly(Weighted values) {
    int[] weights = values.weights();
    for (int row = 0; row < values.size(); row++) {
      if (!exact.increment(hashes[row], weights[row])) {
        exact.add(hashes[row], Key.of(values.values(), row), weights[row]);
      }
    }
    if (exact.size() > EXACT_LIMIT) {
      startSketches();
    }
  }

  private Sketches startSketches() {
    if (sketches == null) {
      UltraLogLog distinct = UltraLogLog.create(DISTINCT_PRECISION);
      for (int index = 0; index < exact.size(); index++) {
        distinct.add(exact.hash(index));
      }
      sketches = new Sketches(distinct, new FrequentValues(exact), QuantileSketch.of(ranked()));
      exact = new ValueCounts();
    }
    return sketches;
  }

  private boolean isRanked() {
    return type.isNumber() || type.isTemporal();
  }

  /** The exact counts of the values that quantiles are taken over, in the order of the values. */
  private List<ValueCounts.Entry> ranked() {
    if (!isRanked()) {
      return List.of();
    }
    List<ValueCounts.Entry> sorted = exact.sortedNumbers();
    if (type.isFloatingPoint()) {
      sorted.removeIf(entry -> !Double.isFinite(DoubleColumn.fromOrderKey(entry.key().high())));
    }
    return sorted;
  }

  void finish() {
    if (sketches != null && random != null) {
      sketches.quantiles().finish(random);
    }
    forms.finish();
    random = null;
    hashes = new long[0];
  }

  void merge(Distribution later) {
    rows += later.rows;
    forms.merge(later.forms);
    if (sketches == null && later.sketches == null) {
      exact.addAll(later.exact);
      if (exact.size() > EXACT_LIMIT) {
        startSketches();
      }
    } else {
      Sketches ours = startSketches();
      Sketches theirs = later.startSketches();
      ours.distinct().add(theirs.distinct());
      ours.frequent().merge(theirs.frequent());
      ours.quantiles().merge(theirs.quantiles());
    }
  }

  private List<ValueCounts.Entry> ranks() {
    return sketches == null ? ranked() : sketches.quantiles().entries();
  }

  List<FieldProfile.Bucket> histogram(Summary summary) {
    return sketches == null
            && exact.size() <= Histograms.MAX_VALUES
            && exact.entries().stream().noneMatch(entry -> entry.key().isTruncated())
        ? Histograms.ofValues(type, exact.entries())
        : Histograms.ofRanges(
            type, ranks(), summary.bounds, rows - summary.nanCount - summary.infiniteCount);
  }

  @Nullable Double entropy() {
    return sketches != null || rows == 0
        ? null
        : exact.entries().stream()
            .mapToDouble(ValueCounts.Entry::count)
            .sorted()
            .map(count -> count / (double) rows * Math.log((double) rows / count))
            .sum();
  }

  @Nullable Double uniqueRatio() {
    return sketches != null || rows == 0
        ? null
        : (double) exact.entries().stream().filter(entry -> entry.count() == 1).count()
            / exact.size();
  }

  TextForms forms() {
    return sketches == null && type.isText() ? TextForms.of(exact.entries()) : forms;
  }

  /**
   * Keeps of the sketches only what matters once they are merged with those of other partitions.
   */
  void thin() {
    if (sketches != null) {
      sketches =
          new Sketches(
              sketches.distinct(), sketches.frequent().thinned(), sketches.quantiles().thinned());
    }
  }

  /** Every value that it holds. */
  Stream<Key> keys() {
    return (sketches == null
            ? exact.entries().stream()
            : Stream.concat(
                sketches.frequent().entries().stream(), sketches.quantiles().entries().stream()))
        .map(ValueCounts.Entry::key);
  }

  boolean isExact() {
    return sketches == null;
  }

  long distinctCount() {
    return sketches == null
        ? exact.size()
        : Math.max(
            EXACT_LIMIT + 1,
            Math.min(rows, Math.round(sketches.distinct().getDistinctCountEstimate())));
  }

  /** A value for each share, or none at all if there is nothing to rank. */
  List<Key> quantiles(double[] shares) {
    List<ValueCounts.Entry> sorted = ranks();
    long total = sorted.stream().mapToLong(ValueCounts.Entry::count).sum();
    List<Key> quantiles = new ArrayList<>();
    long seen = 0;
    for (ValueCounts.Entry entry : sorted) {
      seen += entry.count();
      while (quantiles.size() < shares.length
          && (double) seen >= shares[quantiles.size()] * (double) total) {
        quantiles.add(entry.key());
      }
    }
    return quantiles;
  }

  /** A sketch cannot tell a value that it saw once from any other, so it shows none of those. */
  List<FieldProfile.TopValue> topValues() {
    PriorityQueue<ValueCounts.Entry> top =
        new PriorityQueue<>(ValueCounts.Entry.MOST_FREQUENT_FIRST.reversed());
    for (ValueCounts.Entry entry :
        sketches == null ? exact.entries() : sketches.frequent().entries()) {
      if (sketches == null || entry.count() > 1) {
        top.add(entry);
      }
      if (top.size() > TOP_VALUES) {
        top.remove();
      }
    }
    return top.stream()
        .sorted(ValueCounts.Entry.MOST_FREQUENT_FIRST)
        .map(entry ->
            new FieldProfile.TopValue(
                entry.key().toValue(type), entry.count(), entry.key().isTruncated()))
        .toList();
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(rows);
    forms.writeTo(out);
    out.writeBoolean(sketches == null);
    if (sketches == null) {
      exact.writeTo(out);
    } else {
      Blobs.write(out, sketches.distinct().getState());
      sketches.frequent().writeTo(out);
      sketches.quantiles().writeTo(out);
    }
  }

  void readFrom(DataInput in) throws IOException {
    rows = in.readLong();
    forms.readFrom(in);
    if (in.readBoolean()) {
      exact.readFrom(in);
    } else {
      sketches =
          new Sketches(
              UltraLogLog.wrap(Blobs.read(in)),
              FrequentValues.readFrom(in),
              QuantileSketch.readFrom(in));
    }
  }
}
