package dev.propolis.internal.thrift;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Cancellation;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;

/** A few sockets to a metastore, each carrying one call at a time. */
final class ClientPool implements AutoCloseable {
  private static final int MAX_CLIENTS = 4;
  private static final int MAX_MESSAGE_BYTES = 1 << 30;
  private static final Duration MAX_CONNECT_TIME = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final Duration timeout;
  private final Semaphore permits = new Semaphore(MAX_CLIENTS);
  private final Deque<ThriftHiveMetastore.Client> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  interface Call<T> {
    T on(ThriftHiveMetastore.Client client) throws TException;
  }

  ClientPool(Endpoint endpoint, Duration timeout) {
    this.endpoint = endpoint;
    this.timeout = timeout;
  }

  /**
   * Makes a call that only reads, and is therefore safe to repeat.
   *
   * @param purpose what the metastore is asked to do, for messages
   */
  <T> T call(String purpose, Call<T> call) {
    try {
      permits.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    }
    try {
      return attempt(call);
    } catch (TTransportException | TProtocolException e) {
      throw new PropolisException(
          ErrorCode.METASTORE_UNREACHABLE,
          "Cannot reach the metastore at " + endpoint + ": " + describe(e),
          e);
    } catch (TException e) {
      throw new PropolisException(
          ErrorCode.METASTORE_ERROR,
          "The metastore could not " + purpose + ": " + e.getMessage(),
          e);
    } finally {
      permits.release();
    }
  }

  private <T> T attempt(Call<T> call) throws TException {
    if (closed) {
      throw new PropolisException(ErrorCode.CANCELLED, "The connection is closed.");
    }
    ThriftHiveMetastore.Client reused = idle.pollFirst();
    if (reused != null) {
      try {
        return use(reused, call);
      } catch (TTransportException stale) {
        // The server may have closed the socket while it lay idle. A new one settles it.
      }
    }
    return use(connect(), call);
  }

  private <T> T use(ThriftHiveMetastore.Client client, Call<T> call) throws TException {
    boolean inStep = false;
    try {
      T result = call.on(client);
      inStep = true;
      return result;
    } catch (TException e) {
      inStep =
          !(e instanceof TTransportException
              || e instanceof TProtocolException
              || e instanceof TApplicationException);
      throw e;
    } finally {
      if (inStep) {
        idle.addFirst(client);
      } else {
        disconnect(client);
      }
      if (closed) {
        close();
      }
    }
  }

  private ThriftHiveMetastore.Client connect() throws TTransportException {
    TConfiguration limits = TConfiguration.custom().setMaxMessageSize(MAX_MESSAGE_BYTES).build();
    int millis = (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
    TSocket socket =
        new TSocket(
            limits,
            endpoint.host(),
            endpoint.port(),
            millis,
            (int) Math.min(millis, MAX_CONNECT_TIME.toMillis()));
    socket.open();
    // Strict reading refuses the reply of another kind of server, instead of taking it for a size.
    return new ThriftHiveMetastore.Client(new TBinaryProtocol(socket, true, true));
  }

  private String describe(TException failure) {
    Throwable cause = failure.getCause();
    if (cause instanceof UnknownHostException) {
      return "the host name is unknown. Check its spelling.";
    }
    if (cause instanceof SocketTimeoutException) {
      return "it did not answer in time. Check the address and any firewall, or raise the timeout.";
    }
    if (cause instanceof ConnectException || cause instanceof NoRouteToHostException) {
      return cause.getMessage() + ". Check the address, and that the metastore is running.";
    }
    return "what listens there closed the connection or gave no Thrift reply. Check that it is a metastore, and that it does not require Kerberos.";
  }

  private static void disconnect(ThriftHiveMetastore.Client client) {
    client.getInputProtocol().getTransport().close();
  }

  @Override
  public void close() {
    closed = true;
    for (var client = idle.poll(); client != null; client = idle.poll()) {
      disconnect(client);
    }
  }
}
