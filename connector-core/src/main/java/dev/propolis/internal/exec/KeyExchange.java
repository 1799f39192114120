package dev.propolis.internal.exec;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.propolis.batch.Batch;
import dev.propolis.batch.FlatColumn;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * Brings rows with equal keys together. Each row's key and position go into one of many buckets, by
 * the key's hash, and each bucket is then small enough to be judged by itself.
 */
public final class KeyExchange implements Accumulator<KeyExchange> {
  static final Hasher64 HASHER = Hashing.komihash5_0();

  private static final int VERSION = 1;
  private static final int BUCKET_BITS = 7;

  private final List<Field> key;
  private final MemoryBudget.Lease memory;
  private final List<KeyBucket> buckets;

  public KeyExchange(List<Field> key, MemoryBudget.Lease memory) {
    this.key = key;
    this.memory = memory;
    this.buckets = Stream.generate(KeyBucket::new).limit(1 << BUCKET_BITS).toList();
  }

  @Override
  public void add(Batch batch) {
    FlatColumn[] columns = KeyEncoder.columnsOf(key, batch);
    KeyEncoder encoder = new KeyEncoder();
    long added = 0;
    for (int row = 0; row < batch.size(); row++) {
      int length = encoder.encode(columns, row);
      long hash = HASHER.hashBytesToLong(encoder.bytes(), 0, length);
      added +=
          buckets
              .get((int) (hash >>> (Long.SIZE - BUCKET_BITS)))
              .append(batch.position(row), encoder.bytes(), length);
    }
    memory.take(added);
  }

  @Override
  public void finish() {
    buckets.forEach(KeyBucket::seal);
  }

  @Override
  public void merge(KeyExchange later) {
    for (int i = 0; i < buckets.size(); i++) {
      buckets.get(i).takeOver(later.buckets.get(i));
    }
  }

  /** The rows whose key occurs a number of times that is not allowed. */
  public FailingRows judge(LongPredicate allowsRows, Workers workers) {
    FailingRows failing = new FailingRows();
    try (Lookahead<FailingRows> parts =
        workers.compute(buckets.iterator(), bucket -> bucket.judge(allowsRows))) {
      parts.forEachRemaining(failing::merge);
    }
    return failing;
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    for (KeyBucket bucket : buckets) {
      bucket.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    for (KeyBucket bucket : buckets) {
      memory.take(bucket.readFrom(in));
    }
  }
}
