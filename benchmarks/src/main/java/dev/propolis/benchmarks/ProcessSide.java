package dev.propolis.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A process, whose output gives the figures. */
record ProcessSide(List<String> command, Function<String, Map<String, @Nullable Object>> parse)
    implements Contest.Side {
  private static final long NANOS_PER_TICK = 10_000_000;

  @Override
  public Map<String, @Nullable Object> run() throws IOException, InterruptedException {
    Path errors = Files.createTempFile("contest", ".err");
    try {
      ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
      builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
      Process process = builder.start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      // A scan that finds failing rows ends with 1.
      if (process.waitFor() > 1 || out.isEmpty()) {
        throw new IllegalStateException(command + " failed: " + out + Files.readString(errors));
      }
      return parse.apply(out);
    } finally {
      Files.delete(errors);
    }
  }

  /** Linux's user and system time of all children that have ended, or 0 on other systems. */
  @Override
  public long cpuNanos() {
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"));
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) * NANOS_PER_TICK;
    } catch (IOException _) {
      return 0;
    }
  }
}
