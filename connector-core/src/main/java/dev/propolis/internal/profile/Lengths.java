package dev.propolis.internal.profile;

import dev.propolis.batch.BytesColumn;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The shortest, longest and mean length of texts, binary values, arrays or maps. */
final class Lengths {
  private int min = Integer.MAX_VALUE;
  private int max;
  private long sum;
  private long count;

  void add(Weighted values) {
    int[] lengths = ((BytesColumn) values.values()).allLengths();
    int[] weights = values.weights();
    int least = min;
    int greatest = max;
    long total = 0;
    for (int row = 0; row < values.size(); row++) {
      least = Math.min(least, lengths[row]);
      greatest = Math.max(greatest, lengths[row]);
      total += (long) lengths[row] * weights[row];
    }
    min = least;
    max = greatest;
    sum += total;
    count += values.total();
  }

  void add(int length) {
    min = Math.min(min, length);
    max = Math.max(max, length);
    sum += length;
    count++;
  }

  void merge(Lengths other) {
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    sum += other.sum;
    count += other.count;
  }

  @Nullable Integer min() {
    return count == 0 ? null : min;
  }

  @Nullable Integer max() {
    return count == 0 ? null : max;
  }

  @Nullable Double mean() {
    return count == 0 ? null : (double) sum / count;
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(min);
    out.writeInt(max);
    out.writeLong(sum);
    out.writeLong(count);
  }

  void readFrom(DataInput in) throws IOException {
    min = in.readInt();
    max = in.readInt();
    sum = in.readLong();
    count = in.readLong();
  }
}
