package dev.propolis.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** Notes and delays HTTP/1.1 requests on their way. It changes no byte, so signatures hold. */
final class RequestRecorder implements Relay.Forwarder {
  private static final String LINE_END = "\r\n";
  private static final int BUFFER_BYTES = 64 * 1024;

  private final Queue<String> requests = new ConcurrentLinkedQueue<>();
  private volatile Duration delay = Duration.ZERO;

  List<String> requests() {
    return List.copyOf(requests);
  }

  void clear() {
    requests.clear();
  }

  void delay(Duration delay) {
    this.delay = delay;
  }

  @Override
  public void forward(InputStream from, OutputStream to) throws IOException {
    InputStream input = new BufferedInputStream(from);
    for (String head = readHead(input); !head.isEmpty(); head = readHead(input)) {
      String[] requestLine = head.split(" ", 3);
      requests.add((requestLine[0] + " " + requestLine[1] + " " + header(head, "Range")).strip());
      pause();
      to.write(head.getBytes(ISO_8859_1));
      String length = header(head, "Content-Length");
      if (header(head, "Transfer-Encoding").equalsIgnoreCase("chunked")) {
        copyChunks(input, to);
      } else if (!length.isEmpty()) {
        copy(input, to, Long.parseLong(length));
      }
    }
  }

  private void pause() throws InterruptedIOException {
    try {
      TimeUnit.NANOSECONDS.sleep(delay.toNanos());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** Returns the header's value, or nothing. */
  private static String header(String head, String name) {
    return head.lines()
        .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
        .map(line -> line.substring(name.length() + 1).strip())
        .findFirst()
        .orElse("");
  }

  /** Returns the lines up to and with the first empty one, or nothing at the end of the stream. */
  private static String readHead(InputStream input) throws IOException {
    StringBuilder head = new StringBuilder();
    String line;
    do {
      line = readLine(input);
      head.append(line);
    } while (line.length() > LINE_END.length());
    return head.toString();
  }

  private static String readLine(InputStream input) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = input.read(); next >= 0; next = input.read()) {
      line.append((char) next);
      if (next == '\n') {
        break;
      }
    }
    return line.toString();
  }

  private static void copyChunks(InputStream input, OutputStream to) throws IOException {
    while (true) {
      String line = readLine(input);
      to.write(line.getBytes(ISO_8859_1));
      long size = Long.parseLong(line.split(";", 2)[0].strip(), 16);
      if (size == 0) {
        // Trailers end as a head does.
        to.write(readHead(input).getBytes(ISO_8859_1));
        return;
      }
      copy(input, to, size + LINE_END.length());
    }
  }

  private static void copy(InputStream input, OutputStream to, long length) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    for (long left = length; left > 0; ) {
      int count = input.read(buffer, 0, (int) Math.min(left, buffer.length));
      if (count < 0) {
        throw new EOFException("The request ends inside its body");
      }
      to.write(buffer, 0, count);
      left -= count;
    }
  }
}
