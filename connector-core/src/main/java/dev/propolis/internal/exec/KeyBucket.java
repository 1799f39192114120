package dev.propolis.internal.exec;

import dev.propolis.internal.support.Blobs;
import dev.propolis.internal.support.Cancellation;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;

/** Some rows' keys, as chunks of records: the row's position, the key's length, and the key. */
final class KeyBucket {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
  private static final int MAX_CHUNK_BYTES = 32 << 10;

  private final List<byte[]> chunks = new ArrayList<>();
  private byte[] open = new byte[0];
  private int used;

  /** Returns the bytes that the record takes. */
  int append(long position, byte[] key, int length) {
    int size = HEADER_BYTES + length;
    if (open.length - used < size) {
      int capacity =
          Math.max(
              size, Math.min(MAX_CHUNK_BYTES, 4 * Math.min(open.length, MAX_CHUNK_BYTES) + 256));
      seal();
      open = new byte[capacity];
    }
    LONGS.set(open, used, position);
    INTS.set(open, used + Long.BYTES, length);
    System.arraycopy(key, 0, open, used + HEADER_BYTES, length);
    used += size;
    return size;
  }

  void seal() {
    if (used > 0) {
      chunks.add(Arrays.copyOf(open, used));
      open = new byte[0];
      used = 0;
    }
  }

  void takeOver(KeyBucket other) {
    chunks.addAll(other.chunks);
  }

  FailingRows judge(LongPredicate allowsRows) {
    Groups groups = new Groups();
    for (int chunk = 0; chunk < chunks.size(); chunk++) {
      Cancellation.check();
      byte[] records = chunks.get(chunk);
      for (int at = 0; at < records.length; at = end(records, at)) {
        groups.add(chunk, at);
      }
    }
    FailingRows failing = new FailingRows();
    if (Arrays.stream(groups.rows).anyMatch(rows -> rows > 0 && !allowsRows.test(rows))) {
      for (byte[] records : chunks) {
        for (int at = 0; at < records.length; at = end(records, at)) {
          if (!allowsRows.test(groups.rows[groups.find(records, at, hash(records, at))])) {
            failing.add(
                (long) LONGS.get(records, at), records, at + HEADER_BYTES, end(records, at));
          }
        }
      }
    }
    return failing;
  }

  private static int end(byte[] records, int at) {
    return at + HEADER_BYTES + (int) INTS.get(records, at + Long.BYTES);
  }

  private static int hash(byte[] records, int at) {
    return (int)
        KeyExchange.HASHER.hashBytesToLong(
            records, at + HEADER_BYTES, end(records, at) - at - HEADER_BYTES);
  }

  /** The number of rows for each key. Keys are compared whole: no verdict rests on a hash. */
  private final class Groups {
    private int[] hashes = new int[1024];
    private long[] firstRecords = new long[hashes.length];
    private long[] rows = new long[hashes.length];
    private int size;

    void add(int chunk, int at) {
      byte[] records = chunks.get(chunk);
      int hash = hash(records, at);
      int slot = find(records, at, hash);
      if (rows[slot]++ == 0) {
        hashes[slot] = hash;
        firstRecords[slot] = (long) chunk << Integer.SIZE | at;
        if (++size > hashes.length / 2) {
          grow();
        }
      }
    }

    int find(byte[] records, int at, int hash) {
      int slot = hash & (hashes.length - 1);
      while (rows[slot] != 0 && (hashes[slot] != hash || !holds(slot, records, at))) {
        slot = (slot + 1) & (hashes.length - 1);
      }
      return slot;
    }

    private boolean holds(int slot, byte[] records, int at) {
      byte[] first = chunks.get((int) (firstRecords[slot] >>> Integer.SIZE));
      int firstAt = (int) firstRecords[slot];
      return Arrays.equals(
          first,
          firstAt + HEADER_BYTES,
          end(first, firstAt),
          records,
          at + HEADER_BYTES,
          end(records, at));
    }

    private void grow() {
      int[] oldHashes = hashes;
      long[] oldRecords = firstRecords;
      long[] oldRows = rows;
      hashes = new int[4 * oldHashes.length];
      firstRecords = new long[hashes.length];
      rows = new long[hashes.length];
      for (int old = 0; old < oldHashes.length; old++) {
        if (oldRows[old] != 0) {
          int slot = oldHashes[old] & (hashes.length - 1);
          while (rows[slot] != 0) {
            slot = (slot + 1) & (hashes.length - 1);
          }
          hashes[slot] = oldHashes[old];
          firstRecords[slot] = oldRecords[old];
          rows[slot] = oldRows[old];
        }
      }
    }
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(chunks.size());
    for (byte[] chunk : chunks) {
      Blobs.write(out, chunk);
    }
  }

  /** Returns the bytes that the records take. */
  long readFrom(DataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      chunks.add(Blobs.read(in));
    }
    return chunks.stream().mapToLong(chunk -> chunk.length).sum();
  }
}
