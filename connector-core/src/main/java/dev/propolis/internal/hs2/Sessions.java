package dev.propolis.internal.hs2;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.internal.thrift.Endpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingDeque;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** A connection's sessions. They are reused, because on a cluster each starts a Tez master. */
final class Sessions implements AutoCloseable {
  private static final int MAX_IDLE = 4;

  // Or a server behind a closed firewall would cost each of a thousand tables a wait of its own.
  private static final Duration SILENCE_REMEMBERED = Duration.ofSeconds(30);

  final ServerUrl url;
  private final Duration timeout;
  private final Dialer dialer;
  private final Set<Session> open = ConcurrentHashMap.newKeySet();
  private final BlockingDeque<Session> idle = new LinkedBlockingDeque<>(MAX_IDLE);
  private volatile @Nullable Silence silence;
  private volatile boolean closed;

  private record Silence(PropolisException failure, long untilNanos) {}

  Sessions(ServerUrl url, Duration timeout, @Nullable ServiceTickets kerberos) {
    this.url = url;
    this.timeout = timeout;
    this.dialer = new Dialer(url, kerberos);
  }

  /** A session on which the statement has been started. */
  Session start(String sql) {
    for (Session session = idle.pollFirst(); session != null; session = idle.pollFirst()) {
      try {
        if (!session.isStale()) {
          session.start(sql);
          return session;
        }
      } catch (Session.Refusal e) {
        if (!String.valueOf(e.getMessage()).contains("Invalid SessionHandle")) {
          release(session);
          throw failure(session, e);
        }
      } catch (TException e) {
        // The server may have restarted. Statements only read, so one is safe to send again.
        if (ServerFailures.timedOut(e)) {
          discard(session);
          throw failure(session, e);
        }
      } catch (RuntimeException e) {
        discard(session);
        throw failure(session, e);
      }
      discard(session);
    }
    Session session = connect();
    try {
      session.start(sql);
      return session;
    } catch (TException | Session.Refusal | RuntimeException e) {
      discard(session);
      throw failure(session, e);
    }
  }

  /** Tries each address in turn. A server that refuses the login is the last to be asked. */
  Session connect() {
    Silence known = silence;
    if (known != null && System.nanoTime() - known.untilNanos() < 0) {
      throw known.failure();
    }
    for (int i = 0; ; i++) {
      Endpoint endpoint = url.endpoints.get(i);
      requireRunning();
      try {
        return openAt(endpoint);
      } catch (IOException | TException | Session.Refusal e) {
        requireRunning();
        PropolisException failure = ServerFailures.connecting(url, endpoint, e);
        if (failure.code() != ErrorCode.HIVESERVER2_UNREACHABLE || i == url.endpoints.size() - 1) {
          if (ServerFailures.timedOut(e)) {
            silence = new Silence(failure, System.nanoTime() + SILENCE_REMEMBERED.toNanos());
          }
          throw failure;
        }
      }
    }
  }

  private Session openAt(Endpoint endpoint) throws IOException, TException, Session.Refusal {
    Link link = dialer.dial(endpoint, timeout);
    try {
      Session session = new Session(dialer, link, url);
      open.add(session);
      if (closed) {
        discard(session);
      }
      return session;
    } catch (TException | Session.Refusal | RuntimeException e) {
      link.close();
      throw e;
    }
  }

  PropolisException failure(Session session, Exception cause) {
    requireRunning();
    return cause instanceof PropolisException known
        ? known
        : ServerFailures.querying(url, session.endpoint(), cause);
  }

  private void requireRunning() {
    if (closed) {
      throw new PropolisException(ErrorCode.CANCELLED, "The connection is closed.");
    }
    Cancellation.check();
  }

  void release(Session session) {
    if (!idle.offerFirst(session)) {
      discard(session);
    }
  }

  void discard(Session session) {
    open.remove(session);
    session.close();
  }

  @Override
  public void close() {
    closed = true;
    idle.clear();
    open.forEach(this::discard);
    dialer.close();
  }
}
