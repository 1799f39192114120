package dev.propolis;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Counts what a JVM holds. */
final class Footprint {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  private static final Pattern PASSING = Pattern.compile("propolis-.*|IPC .*");

  private Footprint() {}

  static Map<String, Long> onceSettled() {
    Instant deadline = Instant.now().plus(LONGEST_WAIT);

    while (Instant.now().isBefore(deadline) && threads().anyMatch(PASSING.asMatchPredicate())) {
      sleep(Duration.ofMillis(100));
    }
    try {
      return Map.of(
          "threads", threads().count(), "sockets", sockets(), "class loaders", classLoaders());
    } catch (IOException | JMException e) {
      throw new IllegalStateException(e);
    }
  }

  static void sleep(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Stream<String> threads() {
    return Thread.getAllStackTraces().keySet().stream().map(Thread::getName);
  }

  private static long sockets() throws IOException {
    long count = 0;
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors) {
        count +=
            Files.isSymbolicLink(descriptor)
                    && Files.readSymbolicLink(descriptor).toString().startsWith("socket:")
                ? 1
                : 0;
      }
    }
    return count;
  }

  /**
   * JDK 17 makes a loader for each method that is often called by reflection. Those are left out.
   */
  private static long classLoaders() throws JMException {
    String table =
        (String)
            ManagementFactory.getPlatformMBeanServer()
                .invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "vmClassloaderStats",
                    new Object[] {new String[0]},
                    new String[] {String[].class.getName()});
    return table
        .lines()
        .filter(line -> line.startsWith("0x") && !line.contains("DelegatingClassLoader"))
        .count();
  }
}
