package dev.propolis.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.propolis.check.Check;
import dev.propolis.internal.checkfile.InferredFile;
import dev.propolis.result.Json;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.testkit.Java17;
import dev.propolis.testkit.MavenClasspath;
import dev.propolis.testkit.TableFormat;
import dev.propolis.testkit.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Local Spark with Deequ and Propolis, in a child JVM. */
final class Spark implements AutoCloseable {
  private static final String PROGRAM = "SparkProgram.java";
  private static final String OPENED_PACKAGES =
      "java.lang java.lang.invoke java.net java.nio java.util sun.nio.ch sun.util.calendar";

  private final Process process;
  private final Path log;

  private Spark(Arena arena) {
    try {
      // The metastore removes this folder, with Spark's scratch files, when the run ends.
      Path directory = Files.createTempDirectory(arena.database().metastore().directory(), "spark");
      try (InputStream source = requireNonNull(Spark.class.getResourceAsStream(PROGRAM))) {
        Files.copy(source, directory.resolve(PROGRAM));
      }
      log = directory.resolve("spark.log");
      ProcessBuilder builder = new ProcessBuilder(command(directory, arena.settings().threads()));
      builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
      process = builder.directory(directory.toFile()).redirectError(log.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Spark of(Arena arena) {
    return arena.shared(Spark.class, () -> new Spark(arena));
  }

  private static List<String> command(Path directory, int threads) {
    List<String> command = new ArrayList<>();
    command.add(Java17.program().toString());
    for (String name : OPENED_PACKAGES.split(" ", -1)) {
      command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    command.addAll(List.of("-Xmx4g", "-XX:+UseParallelGC", "-Djava.io.tmpdir=" + directory));
    command.addAll(
        List.of(
            "-cp",
            classpath() + File.pathSeparator + ownClasspath(),
            PROGRAM,
            Integer.toString(threads)));
    return command;
  }

  /** A first use downloads the jars. Deequ would bring a Scala that is too old for Spark. */
  private static String classpath() {
    return new MavenClasspath()
            .add("org.apache.spark:spark-sql_2.12:3.5.10")
            .add("com.amazon.deequ:deequ:2.0.7-spark-3.5", "org.apache.spark:*", "org.scala-lang:*")
            .resolve()
            .stream()
            .map(Path::toString)
            .collect(joining(File.pathSeparator));
  }

  private static String ownClasspath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(joining(File.pathSeparator));
  }

  /** What Deequ's profiler finds, named as in {@link Figures}. Every figure is a double. */
  Map<String, @Nullable Object> profile(TableFormat format, Path directory) {
    return figures("profile", format, directory);
  }

  /** By name, the rows in which Deequ's verification finds a condition true. */
  Map<String, @Nullable Object> verify(
      TableFormat format, Path directory, Map<String, String> failures) {
    Stream<String> pairs =
        failures.entrySet().stream().flatMap(pair -> Stream.of(pair.getKey(), pair.getValue()));
    return figures(Stream.concat(Stream.of("verify", format, directory), pairs).toArray());
  }

  /** The bytes and tasks that have written to a shuffle since this was last asked. */
  Map<String, @Nullable Object> shuffled() {
    return figures("shuffled");
  }

  ProfileResult ourProfile(TestDatabase db, String table) {
    return Json.read(ask("propolis", db.metastore().uri(), db.name(), table), ProfileResult.class);
  }

  ScanResult ourScan(TestDatabase db, String table, Collection<Check> checks) throws IOException {
    Path file =
        Files.writeString(
            log.resolveSibling("checks.yaml"), InferredFile.write(List.copyOf(checks)));
    return Json.read(
        ask("propolis", db.metastore().uri(), db.name(), table, file), ScanResult.class);
  }

  private Map<String, @Nullable Object> figures(Object... words) {
    Map<String, @Nullable Object> figures = new HashMap<>();
    for (String figure : ask(words).split("\t", -1)) {
      String[] nameAndValue = figure.split("=", 2);
      figures.put(nameAndValue[0], Double.valueOf(nameAndValue[1]));
    }
    return figures;
  }

  /** A side whose work is done in Spark's process. */
  Contest.Side side(Contest.Side work) {
    return new Contest.Side() {
      @Override
      public Map<String, @Nullable Object> run() throws Exception {
        return work.run();
      }

      @Override
      public long cpuNanos() {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
      }
    };
  }

  void copy(TableFormat format, Path directory, TableFormat newFormat, String codec, Path target) {
    ask("copy", format, directory, newFormat, codec, target);
  }

  private String ask(Object... words) {
    try {
      process
          .outputWriter(UTF_8)
          .append(Stream.of(words).map(String::valueOf).collect(joining("\t", "", "\n")))
          .flush();
      String answer = process.inputReader(UTF_8).readLine();
      if (answer == null) {
        throw new IllegalStateException("Spark has ended:\n" + Files.readString(log));
      }
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
