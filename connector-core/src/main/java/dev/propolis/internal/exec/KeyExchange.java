package dev.propolis.internal.exec;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.support.Blobs;
import dev.propolis.spi.Accumulator;
import dev.propolis.spi.Runner;
import dev.propolis.type.HiveType;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings rows with equal keys together. Each row's position and key go into one of many buckets, by
 * the key's hash, and each bucket is then small enough to be judged by itself.
 */
public final class KeyExchange implements Accumulator<KeyExchange>, HoldsKeys {
  private static final int BUCKETS = Runner.BUCKETS;
  private static final int VERSION = 1;
  private static final int MAX_LEVEL = 3;
  private static final long MIN_BUCKET_BYTES = 256 << 10;
  private static final long MAX_BUCKET_BYTES = 64 << 20;

  private final RowKey key;
  private final Scratch scratch;
  // Which byte of the hash picks the bucket, or -1 if there is only one.
  private final int level;
  private final @Nullable KeyBucket[] buckets;
  private boolean carriesValues;
  private long shippedBytes;
  private boolean isReceived;
  private @Nullable KeyExchange dealt;
  private @Nullable Remote remote;

  /** A cluster that holds records. */
  public interface Remote {
    <T extends Serializable> T reduce(List<KeyExchange> sides, Reduction<T> reduction);
  }

  /** What it takes to deal out records that came from elsewhere. */
  public record Shape(List<HiveType> types, boolean carriesValues) implements Serializable {}

  /** Some records of a bucket, on their way to a cluster. */
  public record Parcel(int bucket, int length, Supplier<byte[]> records) {}

  public KeyExchange(RowKey key, Scratch scratch) {
    this(key, scratch, 0);
  }

  /** One that is likely to stay small has a single bucket, which is dealt out if need be. */
  public KeyExchange(RowKey key, Scratch scratch, boolean likelySmall) {
    this(key, scratch, likelySmall ? -1 : 0);
  }

  private KeyExchange(RowKey key, Scratch scratch, int level) {
    this.key = key;
    this.scratch = scratch;
    this.level = level;
    this.buckets = new KeyBucket[level < 0 ? 1 : BUCKETS];
  }

  static int bucketOf(long hash, int level) {
    return level < 0 ? 0 : (int) (hash >>> (Long.SIZE - Byte.SIZE * (level + 1))) & (BUCKETS - 1);
  }

  @Override
  public void add(Batch batch) {
    List<Column> values = key.values().apply(batch);
    carriesValues = values.size() > key.types().size();
    for (KeyBlock keys = new KeyBlock(values, batch.size()); keys.next(); ) {
      for (int i = 0; i < keys.size(); i++) {
        append(batch.position(keys.row(i)), keys.bytes(), keys.start(i), keys.end(i));
      }
    }
  }

  void append(long number, byte[] bytes, int from, int to) {
    long hash =
        KeyTable.hash(bytes, from, carriesValues ? KeyDecoder.endOf(key.types(), bytes, from) : to);
    bucket(bucketOf(hash, level)).append(number, bytes, from, to);
  }

  List<KeyBucket> buckets() {
    return IntStream.range(0, buckets.length).mapToObj(this::bucket).toList();
  }

  private KeyBucket bucket(int index) {
    KeyBucket bucket = buckets[index];
    if (bucket == null) {
      bucket = new KeyBucket(scratch);
      buckets[index] = bucket;
    }
    return bucket;
  }

  @Override
  public void finish() {
    Arrays.stream(buckets).filter(Objects::nonNull).forEach(KeyBucket::seal);
  }

  @Override
  public void merge(KeyExchange later) {
    carriesValues |= later.carriesValues;
    shippedBytes += later.shippedBytes;
    for (int i = 0; i < buckets.length; i++) {
      KeyBucket theirs = later.buckets[i];
      if (theirs != null) {
        bucket(i).takeOver(theirs);
      }
    }
  }

  /**
   * Judges the buckets of several exchanges side by side, on all threads or on the cluster that
   * holds them. A bucket that is too large for a thread's memory is first dealt out again.
   */
  public static <T extends Serializable> T reduce(List<KeyExchange> sides, Reduction<T> reduction) {
    for (KeyExchange side : sides) {
      if (side.remote != null) {
        return side.remote.reduce(sides, reduction);
      }
    }
    Workers workers = sides.get(0).scratch.workers;
    T total = reduction.none();
    try (Lookahead<T> parts =
        workers.compute(
            used(sides).iterator(), index -> reduce(sides, index, Long.MAX_VALUE, reduction))) {
      while (parts.hasNext()) {
        total = reduction.combine(total, parts.next());
      }
    }
    return total;
  }

  private static Stream<Integer> used(List<KeyExchange> sides) {
    return IntStream.range(0, sides.get(0).buckets.length)
        .filter(index -> sides.stream().anyMatch(side -> side.buckets[index] != null))
        .boxed();
  }

  private static <T extends Serializable> T reduce(
      List<KeyExchange> sides, int index, long parentBytes, Reduction<T> reduction) {
    KeyExchange first = sides.get(0);
    Allowance allowance = first.scratch.workers.allowance();
    long fitting =
        Math.min(
            MAX_BUCKET_BYTES,
            Math.max(MIN_BUCKET_BYTES, allowance.memoryBytes() / 4 / allowance.threads()));
    List<KeyBucket> buckets = sides.stream().map(side -> side.bucket(index)).toList();
    if (reduction.judgesOnlyFirstSide() && buckets.get(0).records() == 0) {
      return reduction.none();
    }
    long bytes = buckets.stream().mapToLong(KeyBucket::bytes).sum();
    // A bucket that dealing has not halved is mostly one key, which takes little room in a table.
    if (bytes <= fitting || bytes > parentBytes / 2 || first.level == MAX_LEVEL) {
      return reduction.judge(buckets);
    }
    try (Scratch finerScratch = new Scratch(first.scratch.workers)) {
      List<KeyExchange> finer =
          sides.stream()
              .map(side -> side.isReceived ? side.dealtOut() : side.dealOut(index, finerScratch))
              .toList();
      return used(finer)
          .map(part -> reduce(finer, part, bytes, reduction))
          .reduce(reduction::combine)
          .orElseThrow();
    }
  }

  /** Many questions may be asked of one reference, so its one bucket is dealt out only once. */
  private KeyExchange dealtOut() {
    if (dealt == null) {
      dealt = dealOut(0, scratch);
    }
    return dealt;
  }

  private KeyExchange dealOut(int index, Scratch into) {
    KeyExchange finer = new KeyExchange(key, into, level + 1);
    finer.carriesValues = carriesValues;
    bucket(index).forEach(finer::append);
    finer.finish();
    return finer;
  }

  @Override
  public void visitKeys(String name, Visitor visitor) {
    visitor.exchange(name, this);
  }

  public Shape shape() {
    return new Shape(key.types(), carriesValues);
  }

  /** Hands over all records of a finished exchange, those of each bucket in order. */
  public List<Parcel> ship() {
    List<Parcel> parcels = level < 0 ? dealOut(0, scratch).ship() : new ArrayList<>();
    if (level >= 0) {
      used(List.of(this)).forEach(index -> parcels.addAll(bucket(index).parcels(index)));
    }
    shippedBytes += parcels.stream().mapToLong(Parcel::length).sum();
    Arrays.fill(buckets, null);
    return parcels;
  }

  /** Says where the records are that were shipped from this, or from what was merged into it. */
  public void findOn(Remote cluster) {
    remote = cluster;
  }

  /** An exchange for the parcels of one bucket. */
  public static KeyExchange receiving(Shape shape, Scratch scratch) {
    KeyExchange exchange =
        new KeyExchange(new RowKey(Set.of(), shape.types(), batch -> List.of()), scratch);
    exchange.carriesValues = shape.carriesValues();
    exchange.isReceived = true;
    return exchange;
  }

  public void receive(byte[] records) {
    bucket(0).addChunk(records);
  }

  /** Judges what several exchanges have received, on the caller's thread. */
  public static <T extends Serializable> T reduceReceived(
      List<KeyExchange> sides, Reduction<T> reduction) {
    return reduce(sides, 0, Long.MAX_VALUE, reduction);
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    out.writeBoolean(carriesValues);
    out.writeLong(shippedBytes);
    List<Parcel> parcels =
        used(List.of(this)).flatMap(index -> bucket(index).parcels(index).stream()).toList();
    out.writeInt(parcels.size());
    for (Parcel parcel : parcels) {
      out.writeShort(parcel.bucket());
      Blobs.write(out, parcel.records().get());
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    carriesValues = in.readBoolean();
    shippedBytes = in.readLong();
    for (int left = in.readInt(); left > 0; left--) {
      bucket(in.readShort()).addChunk(Blobs.read(in));
    }
  }

  public boolean isEmpty() {
    return shippedBytes == 0
        && Arrays.stream(buckets).allMatch(bucket -> bucket == null || bucket.bytes() == 0);
  }
}
