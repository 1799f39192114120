package dev.propolis.testkit;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A real S3 server (S3Proxy) that checks signatures and keeps its objects in memory, in a child JVM
 * that listens on 127.0.0.1. Threads may share it.
 *
 * <p>Clients reach it through a relay that records and delays their requests. This class's own
 * calls go around the relay. Locations may start with {@code s3a://}, {@code s3://} or {@code
 * s3n://}.
 */
public final class TestS3 implements TestStorage, AutoCloseable {
  private static final String ACCESS_KEY = "testkit-access-key";
  private static final String SECRET_KEY = "testkit-secret-key";
  private static final Pattern LOCATION =
      Pattern.compile("s3[an]?://([^/]+)/?(.*)", Pattern.DOTALL);

  private final ChildJvm jvm;
  private final RequestRecorder recorder = new RequestRecorder();
  private final Relay relay;

  private TestS3(ChildJvm jvm) {
    this.jvm = jvm;
    this.relay = new Relay(Integer.parseInt(jvm.ask("locate")), recorder);
  }

  /**
   * Starts a server with no buckets. The first start on a machine downloads its jars.
   *
   * @throws IllegalStateException if the jars cannot be fetched or the server does not start
   */
  public static TestS3 start() {
    List<String> keys = List.of(ACCESS_KEY, SECRET_KEY);
    return new TestS3(ChildJvm.start(List.of(S3Main.class), ServerJars.s3(), keys).awaitReady());
  }

  /** Returns {@code http://localhost:PORT}. */
  public String endpoint() {
    return "http://localhost:" + relay.port();
  }

  /** Returns the only access key that the server accepts. */
  public String accessKey() {
    return ACCESS_KEY;
  }

  /** Returns the secret that goes with {@link #accessKey()}. */
  public String secretKey() {
    return SECRET_KEY;
  }

  /** Returns the Hadoop settings that lead to this server, without credentials. */
  public Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint",
        endpoint(),
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.path.style.access",
        "true");
  }

  /**
   * Creates a bucket, unless it exists.
   *
   * @throws IllegalArgumentException if S3 forbids the name, as it does one under three characters
   */
  public void createBucket(String name) {
    if (!name.matches("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]")) {
      throw new IllegalArgumentException(
          "A bucket's name has 3 to 63 lower-case letters, digits, dots and hyphens, unlike "
              + name);
    }
    jvm.ask("create", name);
  }

  @Override
  public void upload(Path localFile, String location) {
    Matcher parts = parse(location);
    jvm.ask("upload", parts.group(1), parts.group(2), localFile.toAbsolutePath().toString());
  }

  @Override
  public void delete(String location) {
    Matcher parts = parse(location);
    jvm.ask("delete", parts.group(1), parts.group(2));
  }

  private static Matcher parse(String location) {
    Matcher parts = LOCATION.matcher(location);
    if (!parts.matches()) {
      throw new IllegalArgumentException(location + " is not an S3 location");
    }
    return parts;
  }

  /**
   * Returns the requests to {@link #endpoint()} in order of arrival. Each is the method, the target
   * as sent, and the range if there is one: {@code GET /b/t/000000_0 bytes=0-99}.
   */
  public List<String> requests() {
    return recorder.requests();
  }

  /** Forgets the requests so far. */
  public void clearRequests() {
    recorder.clear();
  }

  /** Holds every later request back for this long. Connections wait side by side. */
  public void delay(Duration delay) {
    if (delay.isNegative()) {
      throw new IllegalArgumentException("The delay must not be negative, but is " + delay);
    }
    recorder.delay(delay);
  }

  /** Stops the server and drops its objects. A second call does nothing. */
  @Override
  public void close() {
    relay.close();
    jvm.close();
  }
}
