package dev.propolis.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/** Finds ports on loopback for servers that cannot choose their own. */
final class Ports {
  static final String ADDRESS = "127.0.0.1";

  private static final int ATTEMPTS = 5;

  private Ports() {}

  @SuppressWarnings("AddressSelection") // The children listen on IPv4, whatever this JVM prefers.
  static InetSocketAddress onLoopback(int port) {
    return new InetSocketAddress(ADDRESS, port);
  }

  static int free() {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(onLoopback(0));
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot find a free port on loopback", e);
    }
  }

  /** Another process may take a free port before the server binds it; the next is then tried. */
  static <T> T startOnOneOf(IntSupplier ports, IntFunction<T> server) {
    for (int attempt = 1; ; attempt++) {
      try {
        return server.apply(ports.getAsInt());
      } catch (IllegalStateException e) {
        String message = String.valueOf(e.getMessage());
        boolean taken =
            message.contains("Could not create ServerSocket")
                || message.contains("Address already in use");
        if (!taken || attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }
}
