package dev.propolis.store.sql;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * An empty file in which each lock is one byte. Closing any channel of a file drops all of the
 * process's locks on it, so the stores of a JVM share one channel, which the last of them closes.
 */
final class LockFile {
  private static final Map<Object, LockFile> OPEN = new HashMap<>();

  private final Object identity;
  // Unlike a FileChannel, it is not closed by an interrupt.
  private final AsynchronousFileChannel channel;
  private int users;

  private LockFile(Object identity, AsynchronousFileChannel channel) {
    this.identity = identity;
    this.channel = channel;
  }

  static LockFile open(Path path) throws IOException {
    synchronized (OPEN) {
      OwnerOnly.createFile(path);
      Object identity =
          requireNonNullElse(
              Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path.toRealPath());
      LockFile file = OPEN.get(identity);
      if (file == null) {
        file = new LockFile(identity, AsynchronousFileChannel.open(path, StandardOpenOption.WRITE));
        OPEN.put(identity, file);
      }
      file.users++;
      return file;
    }
  }

  Optional<FileLock> tryLock(long id) throws IOException {
    try {
      return Optional.ofNullable(channel.tryLock(id, 1, false));
    } catch (OverlappingFileLockException heldInThisJvm) {
      return Optional.empty();
    }
  }

  FileLock lock(long id, Duration patience) throws IOException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < patience.toNanos()) {
      Optional<FileLock> lock = tryLock(id);
      if (lock.isPresent()) {
        return lock.get();
      }
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
    throw new IOException("another process has kept it locked for " + patience.toSeconds() + " s");
  }

  void close() throws IOException {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(identity);
        channel.close();
      }
    }
  }
}
