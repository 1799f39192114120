package dev.propolis.storage;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure of storage whose cause is known. The message says what to change. */
public final class StorageException extends IOException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. */
  public enum Kind {
    DENIED,
    /** The file system did not accept the connection's identity, or its lack of one. */
    AUTHENTICATION,
    UNREACHABLE,
    /** A bucket or nameservice that does not exist, or a library that is missing. */
    UNKNOWN_FILE_SYSTEM,
    ENCRYPTED,
    /** The file is no longer the one that was listed. */
    CHANGED
  }

  private final Kind kind;

  public StorageException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public static StorageException changed(@Nullable Throwable cause) {
    return new StorageException(
        Kind.CHANGED, "it changed after it was listed. Run again once the table is written", cause);
  }

  public Kind kind() {
    return kind;
  }
}
