package dev.propolis.storage.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.propolis.storage.StorageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HadoopStorageTest {
  @Test
  void connectingToANameNodeKeepsToAShortTimeout() throws IOException {
    HadoopOptions options =
        new HadoopOptions(Map.of(), List.of(), Map.of(), Duration.ofMillis(300), null, null);
    try (ServerSocket namenode = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        HadoopStorage storage = new HadoopStorage(options)) {
      assumeTrue(fillBacklog(namenode), "this system does not let a connection wait");

      assertThatThrownBy(() -> storage.list("hdfs://localhost:" + namenode.getLocalPort() + "/t"))
          .isInstanceOfSatisfying(
              StorageException.class,
              e -> assertThat(e.kind()).isEqualTo(StorageException.Kind.UNREACHABLE))
          .rootCause()
          .hasMessageContaining("300 millis timeout")
          .hasMessageContaining("ready for connect");
    }
  }

  /** A server with a full backlog ignores connections, as a firewall does. */
  private static boolean fillBacklog(ServerSocket server) {
    for (int i = 0; i < 16; i++) {
      try (Socket socket = new Socket()) {
        socket.connect(server.getLocalSocketAddress(), 200);
      } catch (IOException e) {
        return e instanceof SocketTimeoutException;
      }
    }
    return false;
  }
}
