package dev.propolis.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.propolis.storage.InputFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/** Checks, shared by both formats, of how a reader takes damaged files and failing storage. */
public final class Damage {
  /** Opens a file of one format. */
  public interface Format {
    DataFile open(InputFile input) throws IOException;
  }

  private Damage() {}

  public static void assertSurvivesCorruption(Format format, byte[] intact, int cases) {
    int refused = 0;
    for (int seed = 0; seed < cases; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      byte[] bytes = intact.clone();
      // Half of the cases aim at the footer.
      int from = random.nextBoolean() ? 0 : Math.max(0, bytes.length - 600);
      int at = random.nextInt(from, bytes.length);
      if (random.nextInt(4) == 0) {
        Arrays.fill(bytes, at, Math.min(bytes.length, at + 4), (byte) -1);
      } else {
        bytes[at] = (byte) (bytes[at] ^ random.nextInt(1, 256));
      }
      Throwable thrown = read(format, new MemoryFile(bytes));
      if (thrown != null) {
        refused++;
        assertThat(thrown)
            .as("seed %d", seed)
            .isInstanceOfAny(IOException.class, RuntimeException.class);
      }
    }
    assertThat(refused).isPositive();
  }

  public static void assertRefusesTruncation(Format format, byte[] intact) {
    for (int length : new Random(1).ints(40, 1, intact.length).toArray()) {
      assertThat(read(format, new MemoryFile(Arrays.copyOf(intact, length))))
          .as("cut to %d bytes", length)
          .isInstanceOf(FormatException.class);
    }
  }

  public static void assertPassesOnStorageFailures(Format format, byte[] intact) {
    MemoryFile healthy = new MemoryFile(intact);
    assertThat(read(format, healthy)).isNull();
    assertThat(healthy.reads()).isGreaterThan(1);
    for (int read = 0; read < healthy.reads(); read++) {
      IOException failure = new IOException("the disk is gone");
      MemoryFile failing = new MemoryFile(intact);
      failing.failFrom(read, failure);
      assertThat(read(format, failing)).as("read %d", read).isSameAs(failure);
    }
  }

  /** What reading the whole file throws, or null. */
  public static Throwable read(Format format, InputFile input) {
    return catchThrowable(() -> Rows.read(format.open(input), input));
  }
}
