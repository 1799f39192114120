package dev.propolis.internal.profile;

import dev.propolis.batch.Batch;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Operand;
import dev.propolis.result.TableProfile;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Pearson's correlation of each pair of number fields, over the rows in which both are finite. */
public final class Correlations implements Accumulator<Correlations> {
  private static final int MAX_FIELDS = 100;
  private static final int VERSION = 1;

  private final List<Field> fields;
  private final List<Operand> numbers;
  private final List<Pair> pairs = new ArrayList<>();

  /** Sums around the means, which merge without cancelling. */
  private static final class Pair {
    final int first;
    final int second;
    // The rows, both means, both sums of squares, and the sum of products.
    final double[] sums = new double[6];

    Pair(int first, int second) {
      this.first = first;
      this.second = second;
    }

    void add(double[] xs, double[] ys) {
      double[] part = new double[sums.length];
      for (int row = 0; row < xs.length; row++) {
        if (Double.isFinite(xs[row]) && Double.isFinite(ys[row])) {
          double rows = ++part[0];
          double dx = xs[row] - part[1];
          double dy = ys[row] - part[2];
          part[1] += dx / rows;
          part[2] += dy / rows;
          part[3] += dx * (xs[row] - part[1]);
          part[4] += dy * (ys[row] - part[2]);
          part[5] += dx * (ys[row] - part[2]);
        }
      }
      merge(part);
    }

    void merge(double[] other) {
      double share = other[0] == 0 ? 0 : other[0] / (sums[0] + other[0]);
      double dx = other[1] - sums[1];
      double dy = other[2] - sums[2];
      double weight = sums[0] * share;
      sums[0] += other[0];
      sums[1] += dx * share;
      sums[2] += dy * share;
      sums[3] += other[3] + weight * dx * dx;
      sums[4] += other[4] + weight * dy * dy;
      sums[5] += other[5] + weight * dx * dy;
    }
  }

  public Correlations(List<Field> fields) {
    if (fields.size() > MAX_FIELDS) {
      throw new PropolisException(
          ErrorCode.MEMORY_LIMIT,
          "Correlations take at most "
              + MAX_FIELDS
              + " number columns, but there are "
              + fields.size()
              + ". Name some with columns (--columns).");
    }
    this.fields = fields;
    this.numbers = fields.stream().map(field -> Operand.of(field).castTo(HiveType.DOUBLE)).toList();
    for (int first = 0; first < fields.size(); first++) {
      for (int second = first + 1; second < fields.size(); second++) {
        pairs.add(new Pair(first, second));
      }
    }
  }

  @Override
  public void add(Batch batch) {
    double[][] values = new double[numbers.size()][batch.size()];
    for (int i = 0; i < values.length; i++) {
      DoubleColumn column = (DoubleColumn) numbers.get(i).evaluate(batch).flatten();
      Arrays.setAll(values[i], row -> column.isNull(row) ? Double.NaN : column.values()[row]);
    }
    pairs.forEach(pair -> pair.add(values[pair.first], values[pair.second]));
  }

  @Override
  public void merge(Correlations later) {
    IntStream.range(0, pairs.size()).forEach(i -> pairs.get(i).merge(later.pairs.get(i).sums));
  }

  /** A pair of which one field never varies is left out. */
  public List<TableProfile.Correlation> results() {
    List<TableProfile.Correlation> results = new ArrayList<>();
    for (Pair pair : pairs) {
      double coefficient = pair.sums[5] / Math.sqrt(pair.sums[3]) / Math.sqrt(pair.sums[4]);
      if (Double.isFinite(coefficient) && Double.isFinite(pair.sums[3] + pair.sums[4])) {
        results.add(
            new TableProfile.Correlation(
                fields.get(pair.first).name(),
                fields.get(pair.second).name(),
                Math.max(-1, Math.min(1, coefficient))));
      }
    }
    return results;
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    for (Pair pair : pairs) {
      for (double sum : pair.sums) {
        out.writeDouble(sum);
      }
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    for (Pair pair : pairs) {
      for (int i = 0; i < pair.sums.length; i++) {
        pair.sums[i] = in.readDouble();
      }
    }
  }
}
