package dev.propolis.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process that runs in a folder outside the checkout. */
record Program(Process process, Path output) implements AutoCloseable {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final String QUICK = "-XX:TieredStopAtLevel=1";

  static Program start(
      Path folder, Map<String, String> environment, List<String> command, List<String> more)
      throws IOException {
    Path output = Files.createTempFile(folder, "output", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(command.stream(), more.stream()).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().putAll(environment);
    return new Program(builder.start(), output);
  }

  String printed() throws IOException {
    return Files.readString(output);
  }

  /** Waits for the end, and returns all that was printed. */
  String expectExit(int code) throws IOException, InterruptedException {
    try (Program _ = this) {
      assertThat(process.waitFor(Duration.ofMinutes(5))).as("ended").isTrue();
      assertThat(process.exitValue()).as(printed()).isEqualTo(code);
      return printed();
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
