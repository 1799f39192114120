package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TestMetastoreTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void listensOnLoopbackOnly() throws IOException {
    TestMetastore metastore = TestMetastore.shared();
    assertThat(metastore.uri()).matches("thrift://127\\.0\\.0\\.1:\\d+");

    String port = String.format(Locale.ROOT, "%04X", URI.create(metastore.uri()).getPort());
    assertThat(listeningAddresses(processOf(metastore))).containsExactly("0100007F:" + port);
  }

  @Test
  void closeEndsTheProcessAndRemovesTheFolder() {
    TestMetastore metastore = TestMetastore.start();
    TestDatabase db = metastore.createDatabase("sales");
    db.table("t", "id int").row(1).create();
    ProcessHandle server = processOf(metastore);

    metastore.close();
    metastore.close();

    assertThat(server.isAlive()).isFalse();
    assertThatIllegalStateException()
        .isThrownBy(() -> db.table("late", "id int").row(1).create())
        .withMessageContaining("closed");
    assertThat(metastore.directory()).doesNotExist();
  }

  @Test
  void serverEndsWithAKilledParentThatHasNoJUnit() throws Exception {
    String classpath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !entry.contains("junit-"))
            .collect(joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process parent =
        new ProcessBuilder(java, "-cp", classpath, Parent.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader output = parent.inputReader(UTF_8)) {
      // The folder comes first only if the testkit itself prints nothing.
      Path directory = Path.of(output.readLine());
      assertThat(directory).isDirectory();
      ProcessHandle server = parent.children().findFirst().orElseThrow();

      parent.destroyForcibly();

      server.onExit().get(30, SECONDS);
      assertThat(directory).doesNotExist();
    } finally {
      parent.destroyForcibly();
    }
  }

  @Test
  void triesAnotherPortWhenOneIsTaken() throws IOException {
    try (ServerSocket rival = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var ports =
          IntStream.concat(IntStream.of(rival.getLocalPort()), IntStream.generate(Ports::free))
              .iterator();
      MetastoreServer server =
          MetastoreProcess.start(
              new MetastoreOptions(HiveVersion.V4_0, null, MetastoreOptions.NO_LIMIT, false),
              ports::nextInt);
      try {
        new MetastoreClient(server.port()).close();
        assertThat(server.port()).isNotEqualTo(rival.getLocalPort());
      } finally {
        server.close();
      }
    }
  }

  @Test
  void failedStartShowsTheEndOfTheLog() {
    try (ChildJvm jvm = ChildJvm.start(List.of(BrokenServer.class), List.of(), List.of())) {
      assertThatIllegalStateException()
          .isThrownBy(() -> jvm.awaitOutput("ready", Duration.ofSeconds(30)))
          .withMessageContaining("exited with status 1")
          .withMessageContaining("NoSuchFileException: missing.conf");
    }
  }

  private static ProcessHandle processOf(TestMetastore metastore) {
    String folder = metastore.directory().toString();
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains(folder))
        .findFirst()
        .orElseThrow();
  }

  /** Matches the process's open sockets against the kernel's tables of listening ones. */
  private static List<String> listeningAddresses(ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc", Long.toString(process.pid()));
    StringBuilder descriptors = new StringBuilder();
    for (File descriptor : proc.resolve("fd").toFile().listFiles()) {
      descriptors.append(Files.readSymbolicLink(descriptor.toPath()));
    }
    Path ipv6 = proc.resolve("net/tcp6");
    String sockets =
        Files.readString(proc.resolve("net/tcp"))
            + (Files.exists(ipv6) ? Files.readString(ipv6) : "");
    return sockets
        .lines()
        .map(line -> line.strip().split("\\s+"))
        .filter(row -> row[3].equals("0A") && descriptors.indexOf("socket:[" + row[9] + "]") >= 0)
        .map(row -> row[1])
        .toList();
  }

  static final class Parent {
    public static void main(String[] args) throws IOException {
      System.out.println(TestMetastore.shared().directory());
      System.in.read();
    }

    private Parent() {}
  }

  static final class BrokenServer {
    public static void main(String[] args) throws IOException {
      Files.readString(Path.of("missing.conf"));
    }

    private BrokenServer() {}
  }
}
