package dev.propolis.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RemoteFileTest {
  private static final int MB = 1 << 20;

  private final byte[] content = new byte[24 * MB];
  private final Queue<ByteRange> requests = new ConcurrentLinkedQueue<>();
  private final ExecutorService fetchers = Executors.newCachedThreadPool();
  private CountDownLatch together = new CountDownLatch(0);

  RemoteFileTest() {
    new Random(1).nextBytes(content);
  }

  @AfterEach
  void stop() {
    fetchers.shutdownNow();
  }

  private RemoteFile open(Map<Long, byte[]> held) {
    InputFile source =
        new InputFile() {
          @Override
          public long length() {
            return content.length;
          }

          @Override
          public void read(long position, byte[] into, int offset, int length) throws IOException {
            requests.add(new ByteRange(position, length));
            together.countDown();
            try {
              together.await();
            } catch (InterruptedException e) {
              throw new InterruptedIOException();
            }
            System.arraycopy(content, (int) position, into, offset, length);
          }

          @Override
          public void close() {}
        };
    return new RemoteFile(() -> source, content.length, fetchers, held);
  }

  private void assertReads(RemoteFile file, long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    file.read(position, bytes, 0, length);
    assertThat(Arrays.mismatch(bytes, 0, length, content, (int) position, (int) position + length))
        .isEqualTo(-1);
  }

  @Test
  @Timeout(20)
  void nearRangesAreMergedAndFarOnesFetchedTogether() throws IOException {
    together = new CountDownLatch(2);
    try (RemoteFile file = open(Map.of())) {
      file.expect(List.of(new ByteRange(MB, 100), new ByteRange(0, 100), new ByteRange(1000, 100)));

      assertReads(file, 1000, 100);
      assertReads(file, MB, 100);
      assertReads(file, 0, 100);
    }

    assertThat(requests).containsExactlyInAnyOrder(new ByteRange(0, 1100), new ByteRange(MB, 100));
  }

  @Test
  void largeRangesAreFetchedOnceInBoundedBlocks() throws IOException {
    try (RemoteFile file = open(Map.of())) {
      file.expect(List.of(new ByteRange(0, 12 * MB), new ByteRange(12 * MB, 12 * MB)));
      for (int at = 0; at < 12 * MB; at += 3 * MB / 4) {
        assertReads(file, at, 3 * MB / 4);
        assertReads(file, 12L * MB + at, 3 * MB / 4);
      }
    }

    assertThat(requests).allMatch(request -> request.length() <= 8 * MB);
    assertThat(requests.stream().mapToLong(ByteRange::length).sum()).isEqualTo(content.length);
  }

  @Test
  void heldRangesCostNoSecondRequest() throws IOException {
    try (RemoteFile first = open(Map.of());
        RemoteFile second = open(first.hold(List.of(new ByteRange(500, 500))))) {
      second.expect(List.of(new ByteRange(600, 100)));
      assertReads(second, 600, 100);
    }

    assertThat(requests).containsExactly(new ByteRange(500, 500));
  }

  @Test
  void anyReadGivesTheFilesBytesWhateverWasExpected() throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    Supplier<ByteRange> range =
        () -> new ByteRange(random.nextInt(MB), random.nextInt(1 << random.nextInt(20)));
    for (int trial = 0; trial < 100; trial++) {
      try (RemoteFile file = open(Map.of())) {
        file.hold(Stream.generate(range).limit(2).toList());
        file.hold(Stream.generate(range).limit(1).toList());
        file.expect(Stream.generate(range).limit(random.nextInt(200)).toList());
        for (ByteRange read : Stream.generate(range).limit(20).toList()) {
          assertReads(file, read.start(), (int) read.length());
        }
      }
    }
  }
}
