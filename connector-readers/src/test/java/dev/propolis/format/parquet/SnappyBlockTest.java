package dev.propolis.format.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.format.FormatException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xerial.snappy.Snappy;

class SnappyBlockTest {
  @Test
  void restoresWhatTheNativeLibraryCompressed() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      byte[] raw = repetitive(random, round % 100 == 0 ? 200_000 : random.nextInt(1, 600));
      assertThat(decompress(Snappy.compress(raw), raw.length)).isEqualTo(raw);
    }
  }

  @Test
  void judgesDamageAsTheNativeLibraryDoes() throws IOException {
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      byte[] raw = repetitive(random, random.nextInt(1, 300));
      byte[] block = Snappy.compress(raw);
      block[random.nextInt(block.length)] = (byte) random.nextInt();
      block = Arrays.copyOf(block, block.length - (round % 10 == 0 ? 1 : 0));
      boolean isValid =
          Snappy.isValidCompressedBuffer(block) && Snappy.uncompressedLength(block) == raw.length;
      assertThat(decompressOrNull(block, raw.length))
          .isEqualTo(isValid ? Snappy.uncompress(block) : null);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "an offset of four bytes, 05 04 6162 0b 02000000, ababa",
    "a length of three bytes, 02 f8 010000 6162, ab",
    "a length of four bytes, 02 fc 01000000 6162, ab"
  })
  void readsFormsThatCompressorsRarelyWrite(String form, String block, String text)
      throws IOException {
    assertThat(decompress(hex(block), text.length())).asString(US_ASCII).isEqualTo(text);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "an offset of zero, 05 04 6162 0a 0000",
    "an offset before the start, 05 04 6162 0a 0300",
    "an offset that wraps, 05 04 6162 0b ffffffff",
    "a length that wraps, 05 fc ffffffff 10 6162636465",
    "a literal past the end, 05 10 6162",
    "too much output, 05 04 6162 0e 0200",
    "too little output, 05 04 6162"
  })
  void refuses(String damage, String block) {
    assertThatThrownBy(() -> decompress(hex(block), 5)).isInstanceOf(FormatException.class);
  }

  /** Stretches of noise, and repeats of every length from near and far. */
  private static byte[] repetitive(Random random, int size) {
    byte[] bytes = new byte[size];
    random.nextBytes(bytes);
    for (int at = 1; at < size; at += random.nextInt(1 << random.nextInt(10))) {
      int offset = 1 + random.nextInt(Math.min(at, 1 << random.nextInt(17)));
      for (int end = Math.min(size, at + random.nextInt(1, 80)); at < end; at++) {
        bytes[at] = bytes[at - offset];
      }
    }
    return bytes;
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }

  private static byte @Nullable [] decompressOrNull(byte[] block, int length) {
    try {
      return decompress(block, length);
    } catch (FormatException damaged) {
      return null;
    }
  }

  private static byte[] decompress(byte[] block, int length) throws FormatException {
    Cursor stored =
        new Cursor(Arrays.copyOf(block, block.length + Cursor.PADDING), 0, block.length);
    return Arrays.copyOf(Codec.SNAPPY.decompress(stored, length, new byte[0]), length);
  }
}
