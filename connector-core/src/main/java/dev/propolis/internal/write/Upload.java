package dev.propolis.internal.write;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.source.Failures;
import dev.propolis.internal.support.Causes;
import dev.propolis.storage.Storage;
import dev.propolis.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.util.function.Function;

/** A finished file on its way to storage. Directories are spelled as storage spells them. */
record Upload(Storage storage, InputStream content, String name) {
  String in(String directory) {
    return directory + "/" + name;
  }

  /** Returns only if the file is there. */
  void publishIn(String directory) {
    publish(
        directory,
        failure ->
            new PropolisException(
                ErrorCode.OUTCOME_UNKNOWN,
                "It is not known whether "
                    + in(directory)
                    + " was written, because storage failed ("
                    + failure.getMessage()
                    + "). Look for that file, or write again with the same key.",
                failure));
  }

  /** The same for a directory that no query reads yet, where a late arrival changes no outcome. */
  void stageIn(String directory) {
    try {
      publish(directory, failure -> Failures.ofWriting(directory, failure));
    } catch (PropolisException e) {
      withdrawFrom(directory, e);
      throw e;
    }
  }

  private void publish(String directory, Function<IOException, PropolisException> ifInDoubt) {
    try {
      storage.publish(content, in(directory));
    } catch (IOException e) {
      if (e instanceof StorageException known
          && known.kind() != StorageException.Kind.UNREACHABLE) {
        throw Failures.ofWriting(in(directory), e);
      }
      // The last step may have happened, and only its answer been lost.
      try {
        if (isIn(directory)) {
          return;
        }
      } catch (PropolisException again) {
        e.addSuppressed(again);
        throw ifInDoubt.apply(e);
      }
      throw mayStillArrive(e) ? ifInDoubt.apply(e) : Failures.ofWriting(in(directory), e);
    }
  }

  /** A server goes on with a request after its client has timed out or lost the link. */
  private static boolean mayStillArrive(IOException failure) {
    return Causes.has(failure, InterruptedIOException.class)
        || Causes.has(failure, SocketException.class);
  }

  boolean isIn(String directory) {
    return !Listings.list(storage, in(directory)).isEmpty();
  }

  /** For a file that no query reads, so that a failure leaves only litter. */
  void withdrawFrom(String directory, Exception reason) {
    try {
      storage.remove(in(directory));
      storage.remove(directory);
    } catch (IOException e) {
      reason.addSuppressed(e);
    }
  }
}
