package dev.propolis.internal.thrift;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import javax.security.sasl.SaslClient;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** One socket to one metastore. It is a channel's, so that an interrupt ends a wait on it. */
final class MetastoreSocket implements AutoCloseable {
  private static final int MAX_MESSAGE_BYTES = 1 << 30;
  private static final int MAX_CONNECT_MILLIS = 10_000;
  private static final Duration MAX_IDLE = Duration.ofMinutes(1);

  final Endpoint endpoint;
  private final Socket socket;
  private long idleSince;
  private ThriftHiveMetastore.@Nullable Client client;

  MetastoreSocket(Endpoint endpoint) throws IOException {
    this.endpoint = endpoint;
    this.socket = SocketChannel.open().socket();
  }

  void connect(Duration timeout, @Nullable SaslClient kerberos)
      throws IOException, TTransportException {
    int millis = (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
    socket.setTcpNoDelay(true);
    socket.setKeepAlive(true);
    socket.setSoTimeout(Math.min(millis, MAX_CONNECT_MILLIS));
    socket.connect(new InetSocketAddress(endpoint.host(), endpoint.port()), socket.getSoTimeout());
    TTransport transport =
        new TIOStreamTransport(
            TConfiguration.custom().setMaxMessageSize(MAX_MESSAGE_BYTES).build(),
            new BufferedInputStream(socket.getInputStream(), 1 << 16),
            new BufferedOutputStream(socket.getOutputStream()));
    if (kerberos != null) {
      transport = new TSaslClientTransport(kerberos, transport);
      try {
        transport.open();
      } catch (TTransportException e) {
        throw new HandshakeException(e);
      }
    }
    socket.setSoTimeout(millis);
    // Strict reading refuses the reply of another kind of server, instead of taking it for a size.
    client = new ThriftHiveMetastore.Client(new TBinaryProtocol(transport, true, true));
  }

  /**
   * Firewalls drop idle sockets in silence, and a call on one would wait out the whole time-out.
   */
  boolean isStale(Duration timeout) {
    return System.nanoTime() - idleSince > Math.min(MAX_IDLE.toNanos(), timeout.toNanos());
  }

  void markIdle() {
    idleSince = System.nanoTime();
  }

  ThriftHiveMetastore.Client client() {
    return requireNonNull(client);
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing was waiting to be sent, and the socket is released all the same.
    }
  }

  /** The socket connected, but SASL did not succeed on it. */
  static final class HandshakeException extends IOException {
    private static final long serialVersionUID = 1L;

    HandshakeException(TTransportException cause) {
      super(cause.getMessage(), cause);
    }
  }
}
