package dev.propolis.internal.exec;

import dev.propolis.internal.support.Cancellation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Records in the order in which they were added. Each is a number, and some bytes of key. */
public final class KeyBucket {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
  private static final int MAX_CHUNK_BYTES = 16 << 10;
  private static final int MAX_HASHED = 1 << 20;
  private static final byte[] CLOSED = {};

  private final Scratch scratch;
  private final List<Scratch.Chunk> chunks = new ArrayList<>();
  private byte[] open = CLOSED;
  private int used;
  private long records;
  // A reference's bucket is looked into once for each group and partition, in quick succession.
  private WeakReference<KeyTable> sums = new WeakReference<>(null);

  /** Is shown each record. The array must not be changed. */
  public interface Visitor {
    void visit(long number, byte[] bytes, int from, int to);
  }

  KeyBucket(Scratch scratch) {
    this.scratch = scratch;
  }

  void append(long number, byte[] key, int from, int to) {
    int size = HEADER_BYTES + to - from;
    if (open.length - used < size) {
      makeRoom(size);
    }
    LONGS.set(open, used, number);
    INTS.set(open, used + Long.BYTES, to - from);
    System.arraycopy(key, from, open, used + HEADER_BYTES, to - from);
    used += size;
    records++;
  }

  private void makeRoom(int size) {
    if (used + size > MAX_CHUNK_BYTES) {
      flush();
    }
    if (open.length - used < size) {
      open =
          Arrays.copyOf(open, Math.max(used + size, Math.min(MAX_CHUNK_BYTES, 8 * (used + size))));
    }
  }

  private void flush() {
    if (used > 0) {
      chunks.add(scratch.keep(open, used));
    }
    used = 0;
  }

  void seal() {
    flush();
    open = CLOSED;
  }

  void takeOver(KeyBucket later) {
    chunks.addAll(later.chunks);
    records += later.records;
  }

  /** If so, then so do the keys, and this is far cheaper than comparing them. */
  boolean hashesAllDiffer() {
    if (records > MAX_HASHED) {
      return false;
    }
    long[] slots = new long[Integer.highestOneBit((int) Math.max(1, records)) << 2];
    int mask = slots.length - 1;
    for (Scratch.Chunk chunk : chunks) {
      Cancellation.check();
      byte[] bytes = chunk.bytes();
      for (int at = 0; at < bytes.length; at = end(bytes, at)) {
        long hash = KeyTable.hash(bytes, at + HEADER_BYTES, end(bytes, at)) | Long.MIN_VALUE;
        int slot = (int) hash & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
          if (slots[slot] == hash) {
            return false;
          }
        }
        slots[slot] = hash;
      }
    }
    return true;
  }

  private static int end(byte[] records, int at) {
    return at + HEADER_BYTES + (int) INTS.get(records, at + Long.BYTES);
  }

  void free() {
    scratch.free(chunks);
    chunks.clear();
  }

  long records() {
    return records;
  }

  long keyBytes() {
    return bytes() - HEADER_BYTES * records;
  }

  /** Lets go of the records, whose room the caller has put to another use. */
  void forget() {
    chunks.clear();
  }

  long bytes() {
    return chunks.stream().mapToLong(Scratch.Chunk::length).sum();
  }

  public void forEach(Visitor visitor) {
    for (Scratch.Chunk chunk : chunks) {
      Cancellation.check();
      visit(chunk.bytes(), visitor);
    }
  }

  private static void visit(byte[] records, Visitor visitor) {
    for (int at = 0; at < records.length; ) {
      int end = end(records, at);
      visitor.visit((long) LONGS.get(records, at), records, at + HEADER_BYTES, end);
      at = end;
    }
  }

  /** The sum of the numbers of each key, which must not be changed. */
  public KeyTable sums() {
    KeyTable known = sums.get();
    if (known != null) {
      return known;
    }
    KeyTable table = new KeyTable();
    forEach((number, bytes, from, to) -> table.add(bytes, from, to, number));
    sums = new WeakReference<>(table);
    return table;
  }

  List<KeyExchange.Parcel> parcels(int index) {
    return chunks.stream()
        .map(chunk -> new KeyExchange.Parcel(index, chunk.length(), chunk::bytes))
        .toList();
  }

  void addChunk(byte[] bytes) {
    for (int at = 0; at < bytes.length; at = end(bytes, at)) {
      records++;
    }
    chunks.add(scratch.keep(bytes, bytes.length));
  }
}
