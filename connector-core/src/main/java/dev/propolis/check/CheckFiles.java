package dev.propolis.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.yaml.YamlFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads checks from YAML. Draft, invalid and discarded ones are left out. */
public final class CheckFiles {

  private CheckFiles() {}

  /**
   * Reads a file, or every {@code .yaml} and {@code .yml} file below a directory in order of path.
   *
   * @throws PropolisException naming each file and line that is not YAML. Any other mistake stays
   *     with its check, and makes that alone an error.
   */
  public static List<Check> read(Path path) {
    return read(path, false);
  }

  /** As {@link #read}, but also with the checks whose {@code status} is not {@code Active}. */
  public static List<Check> readWithInactive(Path path) {
    return read(path, true);
  }

  private static List<Check> read(Path path, boolean evenInactive) {
    try {
      List<Check> checks = new ArrayList<>();
      List<String> malformed = new ArrayList<>();
      for (Path file : Files.isDirectory(path) ? yamlFilesBelow(path) : List.of(path)) {
        try (InputStream in = Files.newInputStream(file)) {
          checks.addAll(parse(in, file.toString(), evenInactive));
        } catch (PropolisException e) {
          malformed.add(e.problem().message());
        }
      }
      if (!malformed.isEmpty()) {
        throw new PropolisException(ErrorCode.INVALID_CHECK_FILE, String.join(" ", malformed));
      }
      return List.copyOf(checks);
    } catch (NoSuchFileException e) {
      throw new PropolisException(
          ErrorCode.INVALID_CHECK_FILE, "There is no check file at " + path + ".", e);
    } catch (IOException | UncheckedIOException e) {
      throw new PropolisException(
          ErrorCode.INVALID_CHECK_FILE, "Cannot read " + path + ": " + e, e);
    }
  }

  /** As {@link #read}, for YAML that is already in memory. */
  public static List<Check> parse(String yaml) {
    return parse(new ByteArrayInputStream(yaml.getBytes(UTF_8)), "checks", false);
  }

  private static List<Check> parse(InputStream yaml, String source, boolean evenInactive) {
    return new YamlFile(source, ErrorCode.INVALID_CHECK_FILE, " Each check starts with a dash.")
        .documents(yaml, "a check").stream()
            .flatMap(document -> document.asList().stream())
            .flatMap(entry -> CheckEntry.toCheck(entry, evenInactive).stream())
            .toList();
  }

  private static List<Path> yamlFilesBelow(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file ->
              file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml")
                  && Files.isRegularFile(file))
          .sorted()
          .toList();
    }
  }
}
