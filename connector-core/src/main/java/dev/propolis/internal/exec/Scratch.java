package dev.propolis.internal.exec;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.internal.support.Wording;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the bytes of one check that grow with the rows: in memory while the budget lasts, and then
 * in a file. It is thread-safe, and closing it frees all of them.
 */
public final class Scratch implements AutoCloseable {
  final Workers workers;
  private long inMemory;
  private long onDisk;
  private long freeOnDisk;
  private @Nullable FileChannel file;
  private boolean closed;

  /** Bytes that were kept. */
  interface Chunk {
    int length();

    byte[] bytes();
  }

  private static final class Held implements Chunk {
    private final byte[] bytes;

    Held(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public int length() {
      return bytes.length;
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }
  }

  private record Spilled(Scratch owner, FileChannel file, long offset, int length)
      implements Chunk {
    @Override
    public byte[] bytes() {
      ByteBuffer into = ByteBuffer.allocate(length);
      try {
        while (into.hasRemaining()) {
          if (file.read(into, offset + into.position()) < 0) {
            throw new EOFException("the file was cut short");
          }
        }
      } catch (IOException e) {
        throw owner.failure(e);
      }
      return into.array();
    }
  }

  public Scratch(Workers workers) {
    this.workers = workers;
  }

  /**
   * Gives back the room of chunks that are no longer needed. The file is reused once all of it is
   * free.
   */
  synchronized void free(List<Chunk> chunks) {
    for (Chunk chunk : closed ? List.<Chunk>of() : chunks) {
      if (chunk instanceof Held) {
        inMemory -= chunk.length();
        workers.memory().giveBack(chunk.length());
      } else {
        freeOnDisk += chunk.length();
      }
    }
    if (freeOnDisk == onDisk) {
      workers.disk().giveBack(onDisk);
      onDisk = 0;
      freeOnDisk = 0;
    }
  }

  /** Gives back all memory, when nothing that was kept so far is needed. */
  public synchronized void forgetAll() {
    workers.memory().giveBack(inMemory);
    inMemory = 0;
  }

  /** Charges what is missing to this much memory in all, if there is room. */
  synchronized boolean tryGrowTo(long bytes) {
    return tryTake(Math.max(0, bytes - inMemory));
  }

  /** Charges memory that the caller holds to the budget, if there is room. */
  synchronized boolean tryTake(long bytes) {
    boolean taken = !closed && workers.memory().tryTake(bytes);
    inMemory += taken ? bytes : 0;
    return taken;
  }

  /** Keeps a copy of the start of an array. */
  Chunk keep(byte[] bytes, int length) {
    if (tryTake(length)) {
      return new Held(Arrays.copyOf(bytes, length));
    }
    try {
      Spilled chunk = reserve(length);
      for (ByteBuffer from = ByteBuffer.wrap(bytes, 0, length); from.hasRemaining(); ) {
        chunk.file().write(from, chunk.offset() + from.position());
      }
      return chunk;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private synchronized Spilled reserve(int length) throws IOException {
    if (closed) {
      throw pastTheLimit();
    }
    if (file == null) {
      // A temporary file is made for its owner alone.
      Path path = Files.createTempFile(workers.allowance().spillDirectory(), "propolis-", ".spill");
      file =
          FileChannel.open(
              path,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    if (!workers.disk().tryTake(length)) {
      PropolisException refusal = pastTheLimit();
      // The check is lost, so the others may have its room at once.
      close();
      throw refusal;
    }
    onDisk += length;
    return new Spilled(this, file, onDisk - length, length);
  }

  private PropolisException pastTheLimit() {
    return new PropolisException(
        ErrorCode.SPILL_LIMIT,
        "The keys need more than the memory, and the "
            + Wording.count(workers.disk().limit(), "byte")
            + " of disk, allowed. "
            + workers
                .allowance()
                .advice("Raise spillLimit (--spill-limit), or narrow the check with a filter."));
  }

  private synchronized PropolisException failure(IOException cause) {
    Cancellation.check();
    return closed
        ? pastTheLimit()
        : new PropolisException(
            ErrorCode.SPILL_LIMIT,
            "Cannot spill keys to "
                + workers.allowance().spillDirectory()
                + " ("
                + cause
                + "). "
                + workers
                    .allowance()
                    .advice("Free space there, or choose another spillDirectory (--spill-dir)."),
            cause);
  }

  @Override
  public synchronized void close() {
    closed = true;
    workers.memory().giveBack(inMemory);
    workers.disk().giveBack(onDisk);
    inMemory = 0;
    onDisk = 0;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
