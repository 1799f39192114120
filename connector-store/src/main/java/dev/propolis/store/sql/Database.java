package dev.propolis.store.sql;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.store.Store;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;

/** All that differs between SQLite and PostgreSQL. */
interface Database {
  /** Fit for messages. */
  String location();

  void open() throws SQLException, IOException;

  String bytesType();

  /** A query for the names of the tables that exist. */
  String tableNamesQuery();

  /** The work is one statement, and so sees one moment. */
  <T> T read(Session.Work<T> work) throws SQLException;

  /** Makes a change to what a lock guards, in one transaction. */
  void write(long lockId, Session.Change change) throws SQLException;

  Optional<Store.Lock> tryLock(long lockId) throws SQLException, IOException;

  /** What the user can do about a failure. */
  String advice(Exception failure);

  /** Never fails, and may be called again. */
  void close();

  default PropolisException failure(String action, Exception cause) {
    // The message of a file system's exception is often just the path.
    String reason =
        cause instanceof SQLException ? String.valueOf(cause.getMessage()) : cause.toString();
    return new PropolisException(
        ErrorCode.STORE_ERROR,
        "Cannot %s the store at %s: %s. %s"
            .formatted(
                action,
                location(),
                reason.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", ""),
                cause instanceof SessionPool.ClosedException ? "Open it again." : advice(cause)),
        cause);
  }
}
