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
    String advice = cause instanceof SessionPool.ClosedException ? "Open it again." : advice(cause);
    return new PropolisException(
        ErrorCode.STORE_ERROR,
        "Cannot %s the store at %s: %s. %s".formatted(action, location(), reason(cause), advice),
        cause);
  }

  /** The innermost cause, since the drivers wrap it in words such as "the attempt failed". */
  private static String reason(Throwable failure) {
    if (failure.getCause() != null) {
      return reason(failure.getCause());
    }
    // The message of any other exception may be no more than a path or a host.
    String text =
        failure instanceof SQLException ? String.valueOf(failure.getMessage()) : failure.toString();
    return text.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
  }
}
