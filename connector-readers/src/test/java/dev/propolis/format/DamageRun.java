package dev.propolis.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.batch.Column;
import dev.propolis.format.orc.OrcDataFile;
import dev.propolis.format.parquet.ParquetFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Reads damaged copies of a folder's files in a JVM of its own, which has a small heap. */
public final class DamageRun {
  private DamageRun() {}

  public static void assertSurvives(Path folder, int runs)
      throws IOException, InterruptedException {
    Path log = folder.resolveSibling("damage.log");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DamageRun.class.getName(),
                folder.toString(),
                Integer.toString(runs))
            .directory(folder.getParent().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      boolean ended = child.waitFor(60 + runs / 100, TimeUnit.SECONDS);
      List<String> lines = Files.readAllLines(log);
      String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - 40), lines.size()));
      assertThat(ended).as("ended in time:%n%s", tail).isTrue();
      assertThat(child.exitValue()).as("exit status:%n%s", tail).isZero();
      long refused = lines.stream().filter(line -> line.equals("refused")).count();
      System.out.println(refused + " of " + runs + " damaged files were refused");
      assertThat(refused).isBetween(runs / 4L, runs - 1L);
    } finally {
      child.destroyForcibly();
    }
  }

  /** Any Error ends the JVM, and the last seed printed is the one to blame. */
  public static void main(String[] arguments) throws IOException {
    List<Path> files;
    try (Stream<Path> listing = Files.list(Path.of(arguments[0]))) {
      files = listing.sorted().toList();
    }
    for (Path file : files) {
      read(file, Files.readAllBytes(file));
    }
    for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
      Path file = files.get(seed % files.size());
      byte[] bytes = damage(Files.readAllBytes(file), new Random(seed * 0x9E3779B97F4A7C15L));
      System.out.println("seed " + seed + " of " + file.getFileName());
      try {
        read(file, bytes);
      } catch (FormatException | RuntimeException e) {
        System.out.println("refused");
      }
    }
  }

  private static byte[] damage(byte[] bytes, Random random) {
    if (random.nextInt(10) == 0) {
      return Arrays.copyOf(bytes, random.nextInt(bytes.length));
    }
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      // Some hits are aimed at the footer, and some at the few bytes that lead to it.
      int reach =
          Math.min(bytes.length, new int[] {30, 600, bytes.length}[Math.min(2, random.nextInt(8))]);
      int at = bytes.length - 1 - random.nextInt(reach);
      int end = Math.min(bytes.length, at + random.nextInt(2, 6));
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
        case 1 -> bytes[at] = (byte) random.nextInt();
        case 2 -> Arrays.fill(bytes, at, end, (byte) random.nextInt());
        default -> {
          // A large number, whether it is read as a varint or at a fixed width.
          Arrays.fill(bytes, at, end, (byte) -1);
          bytes[end - 1] = (byte) random.nextInt(1, 8);
        }
      }
    }
    return bytes;
  }

  private static void read(Path name, byte[] bytes) throws IOException {
    MemoryFile input = new MemoryFile(bytes);
    DataFile file =
        name.toString().endsWith(".orc") ? OrcDataFile.open(input) : ParquetFile.open(input);
    List<Integer> fields = Rows.readableFields(file);
    Column[] columns = new Column[fields.size()];
    for (DataFile.Section section : file.sections()) {
      try (DataFile.SectionReader reader = file.read(input, section, fields)) {
        while (!fields.isEmpty() && reader.next(columns) > 0) {
          Arrays.stream(columns).forEach(Rows::values);
        }
      }
    }
  }
}
