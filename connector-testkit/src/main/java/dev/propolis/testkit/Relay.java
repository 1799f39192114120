package dev.propolis.testkit;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes connections from one loopback port to another, with a thread for each direction. */
final class Relay implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
  private static final int BACKLOG = 256;

  private final int serverPort;
  private final Forwarder requests;
  private final ServerSocket listener;
  private final Thread acceptor;
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();

  Relay(int serverPort) {
    this(serverPort, InputStream::transferTo);
  }

  /** What clients send goes through {@code requests}. Replies are copied as they are. */
  Relay(int serverPort, Forwarder requests) {
    this.serverPort = serverPort;
    this.requests = requests;
    try {
      listener = new ServerSocket();
      listener.bind(Ports.onLoopback(0), BACKLOG);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot listen on loopback", e);
    }
    acceptor = inBackground(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        clients.add(client);
        inBackground(() -> serve(client));
      }
    } catch (IOException e) {
      LOG.debug("The relay has stopped listening", e);
    }
  }

  private void serve(Socket client) {
    try (client;
        Socket server = new Socket(Proxy.NO_PROXY)) {
      server.connect(Ports.onLoopback(serverPort));
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      inBackground(() -> forwardRequests(client, server));
      server.getInputStream().transferTo(client.getOutputStream());
    } catch (IOException e) {
      LOG.debug("A relayed connection broke", e);
    } finally {
      clients.remove(client);
    }
  }

  private void forwardRequests(Socket client, Socket server) {
    try {
      requests.forward(client.getInputStream(), server.getOutputStream());
      // The client may still be waiting for a reply.
      server.shutdownOutput();
    } catch (IOException | RuntimeException e) {
      LOG.debug("A relayed connection broke", e);
      closeQuietly(server);
    }
  }

  private static Thread inBackground(Runnable work) {
    Thread thread = new Thread(work, "testkit-relay");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("Cannot close a socket", e);
    }
  }

  /** Refuses new connections and cuts the open ones. */
  @Override
  public void close() {
    closeQuietly(listener);
    try {
      // Until its thread has left accept(), the port may let one more client in.
      acceptor.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    clients.forEach(Relay::closeQuietly);
  }

  /** Carries one direction of a connection, until its end. */
  interface Forwarder {
    void forward(InputStream from, OutputStream to) throws IOException;
  }
}
