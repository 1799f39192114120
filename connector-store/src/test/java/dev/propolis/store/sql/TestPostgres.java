package dev.propolis.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Debian's PostgreSQL on loopback. It ends when it is closed, or with its parent. */
final class TestPostgres implements AutoCloseable {
  static final String PASSWORD = "s3cret&+% ?x";

  private static final Path VERSIONS = Path.of("/usr/lib/postgresql");
  private static final String SCRIPT =
      """
      bin=$1 port=$2
      folder=$(mktemp -d) && cd "$folder" || exit
      trap 'rm -r "$folder"' EXIT
      printf %s "$3" > password
      "$bin/initdb" -D data -U owner --pwfile password -A scram-sha-256 -E LATIN1 --no-locale --no-sync >/dev/null || exit
      "$bin/postgres" -D data -h 127.0.0.1 -p "$port" -k '' -F >log 2>&1 &
      read -r until_the_parent_ends
      kill -QUIT $!
      wait
      """;

  private final int port;
  private final Process process;
  private int schemas;

  TestPostgres() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      // PostgreSQL refuses to run as root.
      command.addAll(
          List.of(
              "setpriv",
              "--reuid=nobody",
              "--regid=nogroup",
              "--clear-groups",
              "env",
              "-u",
              "TMPDIR"));
    }
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    command.addAll(
        List.of(
            "sh",
            "-c",
            SCRIPT,
            "sh",
            programs().orElseThrow().toString(),
            String.valueOf(port),
            PASSWORD));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    awaitLogin();
  }

  static void assumeInstalled() throws IOException {
    assumeTrue(programs().isPresent(), "PostgreSQL is absent: install Debian's package postgresql");
  }

  private static Optional<Path> programs() throws IOException {
    if (!Files.isDirectory(VERSIONS)) {
      return Optional.empty();
    }
    try (Stream<Path> versions = Files.list(VERSIONS)) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
          .max(Comparator.naturalOrder());
    }
  }

  private void awaitLogin() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plusSeconds(60);
    while (true) {
      try {
        execute("SELECT 1");
        return;
      } catch (SQLException e) {
        if (!process.isAlive() || Instant.now().isAfter(deadline)) {
          close();
          throw new IOException(
              "PostgreSQL did not start: "
                  + new String(process.getInputStream().readAllBytes(), UTF_8),
              e);
        }
        Thread.sleep(50);
      }
    }
  }

  String address() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  String url() {
    return address() + "?user=owner&password=" + URLEncoder.encode(PASSWORD, UTF_8);
  }

  String createSchema() throws SQLException {
    String name = "store" + ++schemas;
    execute("CREATE SCHEMA " + name);
    return name;
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}
