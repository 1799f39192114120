package dev.propolis.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HybridDecoderTest {
  static IntStream widths() {
    return IntStream.rangeClosed(0, Integer.SIZE);
  }

  @ParameterizedTest
  @MethodSource("widths")
  void readsWhatParquetJavaPackedInStepsOfAnySize(int width) throws IOException {
    Random random = new Random(width);
    int[] values = random.longs(3001, 0, 1L << width).mapToInt(value -> (int) value).toArray();
    Arrays.fill(values, 1000, 1100, values[1000]);
    HybridDecoder decoder = new HybridDecoder(encoded(values, width), width);

    for (int done = 0; done < values.length; ) {
      int[] step = new int[Math.min(random.nextInt(1, 70), values.length - done)];
      decoder.read(step, step.length);
      assertThat(step).isEqualTo(Arrays.copyOfRange(values, done, done + step.length));
      done += step.length;
    }
  }

  private static Cursor encoded(int[] values, int width) throws IOException {
    try (RunLengthBitPackingHybridEncoder encoder =
        new RunLengthBitPackingHybridEncoder(width, 64, 1 << 20, new HeapByteBufferAllocator())) {
      for (int value : values) {
        encoder.writeInt(value);
      }
      byte[] bytes = encoder.toBytes().toInputStream().readAllBytes();
      return new Cursor(Arrays.copyOf(bytes, bytes.length + Cursor.PADDING), 0, bytes.length);
    }
  }
}
