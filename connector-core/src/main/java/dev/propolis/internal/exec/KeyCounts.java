package dev.propolis.internal.exec;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The exact number of rows for each key that holds no NULL, at any size. */
public final class KeyCounts implements Accumulator<KeyCounts>, HoldsKeys {
  private static final int MAX_RECENT_BYTES = 1 << 20;

  private final RowKey key;
  private final Scratch scratch;
  // Each record's number is a count. Repeats are first added up in the table of recent keys.
  private final KeyExchange exchange;
  private KeyTable recent = new KeyTable();
  private long recentRows;
  private long rows;

  public KeyCounts(RowKey key, Scratch scratch, boolean likelySmall) {
    this.key = key;
    this.scratch = scratch;
    this.exchange = new KeyExchange(key, scratch, likelySmall);
  }

  @Override
  public void add(Batch batch) {
    add(key.values().apply(batch), batch.size());
  }

  void add(List<? extends Column> values, int size) {
    rows += size;
    boolean[] hasNull = new boolean[size];
    for (Column column : values) {
      for (int row = 0; row < size; row++) {
        hasNull[row] |= column.isNull(row);
      }
    }
    for (KeyBlock keys = new KeyBlock(values, size); keys.next(); ) {
      // Where no key repeats, adding up is wasted. The start of each batch shows if that changes.
      add(keys, hasNull, keys.row(0) == 0 || recentRows > recent.size());
    }
    if (recent.bytes() > MAX_RECENT_BYTES) {
      flush();
    }
  }

  private void add(KeyBlock keys, boolean[] hasNull, boolean addsUp) {
    for (int i = 0; i < keys.size(); i++) {
      if (hasNull[keys.row(i)]) {
        continue;
      }
      if (addsUp) {
        recent.add(keys.bytes(), keys.start(i), keys.end(i), 1);
        recentRows++;
      } else {
        exchange.append(1, keys.bytes(), keys.start(i), keys.end(i));
      }
    }
  }

  private void flush() {
    recent.forEach(exchange::append);
    recent = new KeyTable();
    recentRows = 0;
  }

  @Override
  public void finish() {
    flush();
    exchange.finish();
  }

  @Override
  public void merge(KeyCounts later) {
    rows += later.rows;
    exchange.merge(later.exchange);
  }

  /** All rows, with a key or not. */
  public long rows() {
    return rows;
  }

  public KeyExchange exchange() {
    return exchange;
  }

  @Override
  public void visitKeys(String name, Visitor visitor) {
    exchange.visitKeys(name, visitor);
  }

  /** For each number of rows, how many keys have it. */
  public SortedMap<Long, Long> spectrum() {
    return KeyExchange.reduce(List.of(exchange), new Spectrum());
  }

  private record Spectrum() implements Reduction<TreeMap<Long, Long>> {
    @Override
    public TreeMap<Long, Long> none() {
      return new TreeMap<>();
    }

    @Override
    public TreeMap<Long, Long> judge(List<KeyBucket> sides) {
      TreeMap<Long, Long> part = none();
      sides.get(0).sums().counts().forEach(rows -> part.merge(rows, 1L, Long::sum));
      return part;
    }

    @Override
    public TreeMap<Long, Long> combine(TreeMap<Long, Long> total, TreeMap<Long, Long> part) {
      part.forEach((rows, keys) -> total.merge(rows, keys, Long::sum));
      return total;
    }
  }

  public long distinctCount() {
    return spectrum().values().stream().mapToLong(keys -> keys).sum();
  }

  /**
   * Turns the keys into a set, if the memory holds it, and so uses them up. Not for counts that are
   * likely to be small, or that share their scratch.
   */
  public Optional<KeySet> inMemory() {
    return KeySet.of(exchange.buckets(), scratch);
  }

  /**
   * The least value that has this share of the rows at or below it, or null if there is none. The
   * key is one number or time.
   */
  public @Nullable Object quantile(BigDecimal share) {
    return NextDigits.quantile(exchange, key.types().get(0), share);
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    exchange.writeTo(out);
    out.writeLong(rows);
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    exchange.readFrom(in);
    rows = in.readLong();
  }
}
