package dev.propolis.internal.thrift;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.security.sasl.SaslClient;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** One socket to one server. It is a channel's, so that an interrupt ends a wait on it. */
public final class ThriftSocket implements AutoCloseable {
  public static final TConfiguration LIMITS =
      TConfiguration.custom().setMaxMessageSize(1 << 30).build();
  public static final Duration MAX_CONNECT = Duration.ofSeconds(10);
  private static final Duration MAX_IDLE = Duration.ofMinutes(1);

  final Endpoint endpoint;
  private final Socket socket;
  private long idleSince;
  private @Nullable TProtocol protocol;

  public ThriftSocket(Endpoint endpoint) throws IOException {
    this.endpoint = endpoint;
    this.socket = SocketChannel.open().socket();
  }

  public void connect(Duration timeout, @Nullable SSLContext tls, @Nullable SaslClient sasl)
      throws IOException, TTransportException {
    int millis = (int) Math.min(timeout.toMillis(), Integer.MAX_VALUE);
    socket.setTcpNoDelay(true);
    socket.setKeepAlive(true);
    socket.setSoTimeout((int) Math.min(millis, MAX_CONNECT.toMillis()));
    socket.connect(new InetSocketAddress(endpoint.host(), endpoint.port()), socket.getSoTimeout());
    Socket outer = tls == null ? socket : encrypted(tls);
    TTransport transport =
        new TIOStreamTransport(
            LIMITS,
            new BufferedInputStream(outer.getInputStream(), 1 << 16),
            new BufferedOutputStream(outer.getOutputStream()));
    if (sasl != null) {
      transport = new TSaslClientTransport(sasl, transport);
      try {
        transport.open();
      } catch (TTransportException e) {
        throw new HandshakeException(e);
      }
    }
    socket.setSoTimeout(millis);
    // Strict reading refuses the reply of another kind of server, instead of taking it for a size.
    protocol = new TBinaryProtocol(transport, true, true);
  }

  private Socket encrypted(SSLContext tls) throws IOException {
    SSLSocket secure =
        (SSLSocket)
            tls.getSocketFactory().createSocket(socket, endpoint.host(), endpoint.port(), true);
    SSLParameters parameters = secure.getSSLParameters();
    // Without this, any trusted certificate would do for any host.
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secure.setSSLParameters(parameters);
    secure.startHandshake();
    return secure;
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

  public TProtocol protocol() {
    return requireNonNull(protocol);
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
