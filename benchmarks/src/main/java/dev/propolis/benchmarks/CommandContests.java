package dev.propolis.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.result.Json;
import dev.propolis.result.ProfileResult;
import dev.propolis.result.ScanResult;
import dev.propolis.testkit.TableFormat;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/** Whole runs of {@code ./propolis}, so the working directory must be the checkout. */
final class CommandContests {
  static final String PREFIX = "Command: ";

  private static final Input SMALL = Inputs.lineitem("lineitem_small", TableFormat.PARQUET, 0.001);

  private static final String CHECKS =
      """
      - {rule: notNull, container: lineitem, fields: l_orderkey}
      - {rule: between, container: lineitem, fields: l_quantity, properties: {min: 1, max: 49}}
      - {rule: maxLength, container: lineitem, fields: l_comment, properties: {value: 42}}
      - {rule: unique, container: lineitem, fields: [l_orderkey, l_linenumber]}
      """;

  private CommandContests() {}

  static List<Contest> all() {
    return List.of(
        start("profile a small table", out -> out.split(" ", 3)[1].replace(",", "")),
        start(
            "profile a small table as JSON",
            out -> Json.read(out, ProfileResult.class).tables().getFirst().rowCount(),
            "--json"),
        new Contest(PREFIX + "profile lineitem", "Propolis, warm API", 0, CommandContests::profile),
        new Contest(PREFIX + "scan lineitem", "Propolis, warm API", 0, CommandContests::scan));
  }

  private static Contest start(String name, Function<String, Object> rows, String... options) {
    return new Contest(
        PREFIX + name,
        "parquet-java opens its file",
        1,
        arena ->
            new Contest.Sides(
                new ProcessSide(
                    command(arena, "profile", SMALL, options),
                    out -> Map.of("rows", rows.apply(out))),
                openFile(arena)));
  }

  private static Contest.Sides profile(Arena arena) {
    return new Contest.Sides(
        new ProcessSide(
            command(arena, "profile", Inputs.LINEITEM, "--json"),
            out -> Figures.of(Json.read(out, ProfileResult.class))),
        () -> Figures.ofProfile(arena.datastore(), Inputs.LINEITEM.name()));
  }

  private static Contest.Sides scan(Arena arena) {
    List<Check> checks = CheckFiles.parse(CHECKS);
    Path file = write(arena.settings().data().resolve("checks.yaml"), CHECKS.getBytes(UTF_8));
    return new Contest.Sides(
        new ProcessSide(
            command(arena, "scan", Inputs.LINEITEM, "--json", "--checks=" + file),
            out -> Figures.of(Json.read(out, ScanResult.class))),
        () -> Figures.ofScan(arena.datastore(), checks));
  }

  private static List<String> command(Arena arena, String job, Input input, String... options) {
    List<String> command = new ArrayList<>(List.of("./propolis", job));
    command.add(arena.database().name() + "." + arena.table(input).name());
    command.add("--metastore=" + arena.database().metastore().uri());
    command.add("--threads=" + arena.settings().threads());
    command.add("--allow-local-files");
    command.addAll(List.of(options));
    return command;
  }

  /** The peer has default flags, and only the jars that it needs, since each one slows a start. */
  private static ProcessSide openFile(Arena arena) {
    Path classes = arena.settings().data().resolve("peer");
    String name = OpenFile.class.getName().replace('.', '/') + ".class";
    List<String> classpath = new ArrayList<>(List.of(classes.toString()));
    try (InputStream code = requireNonNull(OpenFile.class.getResourceAsStream("/" + name));
        Stream<Path> jars = Files.list(Path.of("benchmarks/target/lib"))) {
      write(classes.resolve(name), code.readAllBytes());
      jars.map(Path::toString)
          .filter(jar -> jar.matches(".*/(parquet|hadoop-client|slf4j|commons-logging|jts)-[^/]*"))
          .sorted()
          .forEach(classpath::add);
      Path file = arena.files(SMALL).getFirst();
      return new ProcessSide(
          List.of(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-cp",
              String.join(File.pathSeparator, classpath),
              OpenFile.class.getName(),
              file.toString()),
          out -> Map.of("rows", out.strip()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path write(Path file, byte[] content) {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      return Files.write(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints the number of rows in a Parquet file's footer. */
  static final class OpenFile {
    private OpenFile() {}

    static void main(String[] arguments) throws IOException {
      HadoopInputFile file =
          HadoopInputFile.fromPath(
              new org.apache.hadoop.fs.Path(arguments[0]), new Configuration());
      try (ParquetFileReader reader = ParquetFileReader.open(file)) {
        System.out.println(reader.getRecordCount());
      }
    }
  }
}
