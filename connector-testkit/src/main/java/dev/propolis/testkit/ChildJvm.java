package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server in a JVM of its own, with a temporary folder. Neither outlives this JVM. */
final class ChildJvm implements AutoCloseable {
  private static final int LOG_TAIL_LINES = 40;
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  private static final List<String> JVM_OPTIONS =
      List.of(
          // A test server is short-lived, so a quick start matters more than peak speed.
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-XX:-UsePerfData",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-BytecodeVerificationRemote",
          "-Djava.net.preferIPv4Stack=true",
          // These two are for LoopbackOnly.
          "--add-opens=java.base/java.net=ALL-UNNAMED",
          "-Djdk.net.hosts.file=" + LoopbackOnly.HOSTS_FILE,
          "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
          "-Dfile.encoding=UTF-8",
          "-Duser.language=en",
          "-Duser.country=US",
          "-Duser.timezone=UTC");

  /** Variables that would lend the child the parent's agents or a real cluster's settings. */
  private static final Pattern WITHHELD_VARIABLES =
      Pattern.compile(
          "(HIVE|HADOOP|METASTORE|AWS)_.*|KRB5.*|JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS");

  private final ProcessBuilder launcher;
  private final Process process;
  private final Path directory;
  private final DataOutputStream commands;
  private final BufferedReader replies;

  private ChildJvm(ProcessBuilder launcher, Path directory) throws IOException {
    this.launcher = launcher;
    this.process = launcher.start();
    this.directory = directory;
    this.commands = new DataOutputStream(process.getOutputStream());
    this.replies = process.inputReader(UTF_8);
  }

  /**
   * Runs the first of {@code classes}, with the temporary folder as its working directory. The
   * classes are copied singly, since the jar they are in may also hold libraries that clash with
   * {@code jars}; so list every class of ours that the child needs, nested ones included.
   */
  static ChildJvm start(List<Class<?>> classes, List<Path> jars, List<String> arguments) {
    return start(classes.stream().map(Class::getName).toList(), jars, List.of(), arguments);
  }

  /** Takes names, since this JVM cannot load a class that extends one of the server's. */
  static ChildJvm start(
      List<String> classes, List<Path> jars, List<String> jvmOptions, List<String> arguments) {
    return start(
        Path.of(System.getProperty("java.home"), "bin", "java"),
        classes,
        jars,
        jvmOptions,
        arguments);
  }

  static ChildJvm start(
      Path java,
      List<String> classes,
      List<Path> jars,
      List<String> jvmOptions,
      List<String> arguments) {
    try {
      Path directory = Files.createTempDirectory("propolis-").toRealPath();
      try {
        return new ChildJvm(
            launcher(java, directory, classes, jars, jvmOptions, arguments), directory);
      } catch (IOException | RuntimeException e) {
        Directories.delete(directory);
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start a child JVM: " + e.getMessage(), e);
    }
  }

  private static ProcessBuilder launcher(
      Path java,
      Path directory,
      List<String> classes,
      List<Path> jars,
      List<String> jvmOptions,
      List<String> arguments)
      throws IOException {
    Path classFolder = directory.resolve(ChildMain.CLASS_FOLDER);
    copy(
        Stream.of(ChildMain.class, ChildCommands.class, LoopbackOnly.class, Directories.class)
            .map(Class::getName)
            .toList(),
        classFolder);
    copy(classes, classFolder);

    List<String> command = new ArrayList<>();
    command.add(java.toString());
    command.addAll(JVM_OPTIONS);
    command.addAll(jvmOptions);
    command.add("-Djava.io.tmpdir=" + directory);
    command.add("-Duser.home=" + directory);
    command.add("-cp");
    command.add(
        Stream.concat(Stream.of(classFolder), jars.stream())
            .map(Path::toString)
            .collect(joining(File.pathSeparator)));
    command.addAll(List.of(ChildMain.class.getName(), directory.toString(), classes.get(0)));
    command.addAll(arguments);

    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectError(logIn(directory).toFile());
    builder.environment().keySet().removeIf(WITHHELD_VARIABLES.asMatchPredicate());
    return builder;
  }

  private static void copy(List<String> classes, Path folder) throws IOException {
    for (String type : classes) {
      String name = type.replace('.', '/') + ".class";
      Path target = folder.resolve(name);
      Files.createDirectories(requireNonNull(target.getParent()));
      try (InputStream bytes =
          requireNonNull(ChildJvm.class.getResourceAsStream("/" + name), name)) {
        Files.copy(bytes, target);
      }
    }
  }

  private static Path logIn(Path directory) {
    return directory.resolve("server.log");
  }

  Path directory() {
    return directory;
  }

  /** Waits until the child's main method has returned. If it does not, closes the child. */
  ChildJvm awaitReady() {
    try {
      awaitOutput(ChildMain.READY, START_LIMIT);
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Has the child carry out one of its {@link ChildCommands}, and returns the answer. */
  synchronized String ask(String... command) {
    try {
      commands.writeInt(command.length);
      for (String word : command) {
        commands.writeUTF(word);
      }
      commands.flush();
      // Lines of any other kind are the JVM's own warnings.
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (line.startsWith(ChildMain.DONE)) {
          return line.substring(ChildMain.DONE.length());
        }
        if (line.startsWith(ChildMain.FAILED)) {
          throw new IllegalStateException(
              "Cannot "
                  + String.join(" ", command)
                  + ": "
                  + line.substring(ChildMain.FAILED.length()));
        }
      }
      throw new IllegalStateException("The test server is closed");
    } catch (IOException e) {
      throw new IllegalStateException("The test server is closed", e);
    }
  }

  /** Waits until the child has printed {@code text}, or fails with the end of its log. */
  void awaitOutput(String text, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!log().contains(text)) {
      if (!process.isAlive()) {
        throw startFailure("exited with status " + process.exitValue());
      }
      if (System.nanoTime() - deadline > 0) {
        throw startFailure("was not ready after " + limit.toSeconds() + " s");
      }
      try {
        Thread.sleep(20);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("Interrupted while the test server was starting", e);
      }
    }
  }

  private IllegalStateException startFailure(String what) {
    // Without the frames, the tail has room for the whole chain of causes.
    List<String> lines = log().lines().filter(line -> !line.startsWith("\tat ")).toList();
    List<String> tail = lines.subList(Math.max(0, lines.size() - LOG_TAIL_LINES), lines.size());
    return new IllegalStateException(
        "The test server " + what + ". Its log ends:\n" + String.join("\n", tail));
  }

  /** Returns all that the child has printed so far. */
  private String log() {
    try {
      return new String(Files.readAllBytes(logIn(directory)), UTF_8);
    } catch (IOException e) {
      return "(cannot read the log: " + e + ")";
    }
  }

  /** Kills the child, and returns another that has started in the same way and folder. */
  ChildJvm restarted() {
    process.destroyForcibly().onExit().join();
    try {
      return new ChildJvm(launcher, directory).awaitReady();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start a child JVM: " + e.getMessage(), e);
    }
  }

  /** Kills the child, whose state is all disposable, and removes its folder. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    Directories.delete(directory);
  }
}
