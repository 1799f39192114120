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

/** Records in the order in which they were added. Each is a number, and some bytes of key. */
public final class KeyBucket {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
  private static final int MAX_CHUNK_BYTES = 16 << 10;
  private static final byte[] CLOSED = {};

  private final Scratch scratch;
  private final List<Scratch.Chunk> chunks = new ArrayList<>();
  private byte[] open = CLOSED;
  private int used;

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
  }

  void free() {
    scratch.free(chunks);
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
      int end = at + HEADER_BYTES + (int) INTS.get(records, at + Long.BYTES);
      visitor.visit((long) LONGS.get(records, at), records, at + HEADER_BYTES, end);
      at = end;
    }
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeInt(chunks.size());
    for (Scratch.Chunk chunk : chunks) {
      Blobs.write(out, chunk.bytes());
    }
  }

  void readFrom(DataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      byte[] records = Blobs.read(in);
      chunks.add(scratch.keep(records, records.length));
    }
  }
}
