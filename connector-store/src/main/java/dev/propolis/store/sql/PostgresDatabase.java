package dev.propolis.store.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.propolis.store.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.Driver;

/** A PostgreSQL database, whose advisory locks are the tables' locks. */
final class PostgresDatabase implements Database {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "connectTimeout", "10",
          "socketTimeout", "60",
          "tcpKeepAlive", "true",
          "ApplicationName", "propolis",
          // Or errors would quote the data.
          "logServerErrorDetail", "false");

  // The session of a lock may be idle for hours, yet must end soon after its machine does.
  private static final String KEEP_WHILE_ALIVE =
      """
      SELECT set_config(name, wanted, false)
      FROM (VALUES ('idle_session_timeout', '0'), ('tcp_keepalives_idle', '60'),
        ('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '6')) AS settings (name, wanted)
      WHERE current_setting(name, true) IS NOT NULL
      """;
  // Advisory locks span the database, so the oid keeps the stores of its schemas apart.
  private static final String TRY_LOCK =
      "SELECT pg_try_advisory_lock(? # 'propolis_tables'::regclass::oid::bigint)";

  private final PostgresUrl url;
  private final SessionPool sessions = new SessionPool(this::connect);
  private final Map<Long, HeldLock> held = new ConcurrentHashMap<>();

  PostgresDatabase(PostgresUrl url) {
    this.url = url;
  }

  @Override
  public String location() {
    return url.address();
  }

  @Override
  public void open() {}

  private Connection connect() throws SQLException {
    Properties properties = new Properties();
    DEFAULTS.forEach(properties::setProperty);
    url.parameters().forEach(properties::setProperty);
    return requireNonNull(new Driver().connect(url.address(), properties));
  }

  @Override
  public String bytesType() {
    return "BYTEA";
  }

  @Override
  public String tableNamesQuery() {
    return "SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false))";
  }

  @Override
  public <T> T read(Session.Work<T> work) throws SQLException {
    return sessions.use(work);
  }

  @Override
  public void write(long lockId, Session.Change change) throws SQLException {
    Session.Change transaction =
        session ->
            session.inTransaction(
                "BEGIN ISOLATION LEVEL READ COMMITTED",
                begun -> {
                  // One at a time for a table, as in SQLite. Two ints never clash with one bigint.
                  begun.execute(
                      "SELECT pg_advisory_xact_lock(?, ?)", (int) (lockId >> 32), (int) lockId);
                  change.makeIn(begun);
                });
    HeldLock lock = held.get(lockId);
    if (lock == null) {
      sessions.run(transaction);
    } else {
      lock.run(transaction);
    }
  }

  @Override
  public Optional<Store.Lock> tryLock(long lockId) throws SQLException {
    Session session = sessions.take();
    HeldLock lock = new HeldLock(lockId, session);
    boolean kept = false;
    try {
      session.execute(KEEP_WHILE_ALIVE);
      // A lock whose session was lost stays in the map, or its holder would write through this one.
      boolean taken =
          session.query(TRY_LOCK, row -> row.result().getBoolean(1), lockId).get(0)
              && held.putIfAbsent(lockId, lock) == null;
      // A store that was closed meanwhile has missed this lock.
      sessions.requireOpen();
      kept = taken;
      return kept ? Optional.of(lock) : Optional.empty();
    } finally {
      if (!kept) {
        lock.close();
      }
    }
  }

  /** Its table is written through its session alone, so whoever loses that can commit no more. */
  private final class HeldLock implements Store.Lock {
    private final long id;
    private final Session session;
    private boolean closed;

    HeldLock(long id, Session session) {
      this.id = id;
      this.session = session;
    }

    synchronized void run(Session.Change change) throws SQLException {
      if (closed) {
        throw new SQLException("the table's lock has ended", "08003");
      }
      change.makeIn(session);
    }

    @Override
    public synchronized void close() {
      if (!closed) {
        closed = true;
        held.remove(id, this);
        session.executeOrClose("SELECT pg_advisory_unlock_all()");
        sessions.giveBack(session);
      }
    }
  }

  @Override
  public String advice(Exception failure) {
    String state =
        failure instanceof SQLException sql ? requireNonNullElse(sql.getSQLState(), "") : "";
    if (state.startsWith("28") || state.equals("08004")) {
      return "Check the user and the password in the URL, and the server's pg_hba.conf.";
    }
    if (state.startsWith("08") || state.startsWith("57")) {
      return "Check the URL, the network and the server, and run again: what was committed is kept.";
    }
    return switch (state) {
      case "3D000", "3F000" -> "Create the database and its schema, or correct the URL.";
      case "42501", "25006" ->
          "Connect to the primary server, as a user who may create and change tables in the schema.";
      case "53100" ->
          "Free some space on the server's disk and run again: what was committed is kept.";
      case "53300" -> "Raise the server's limit on connections, or start fewer runs at once.";
      default -> "Check the URL's parameters and the server's log.";
    };
  }

  @Override
  public void close() {
    sessions.close();
    held.values().forEach(HeldLock::close);
  }
}
