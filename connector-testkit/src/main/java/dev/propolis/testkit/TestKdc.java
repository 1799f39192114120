package dev.propolis.testkit;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A real Kerberos KDC (Apache Kerby) for one realm, in a child JVM that listens on TCP at
 * 127.0.0.1. It requires pre-authentication, and leaves this JVM's Kerberos settings alone. Threads
 * may share it.
 */
public final class TestKdc implements AutoCloseable {
  private final ChildJvm jvm;
  private final String realm;
  private final int port;

  private TestKdc(ChildJvm jvm, String realm, int port) {
    this.jvm = jvm;
    this.realm = realm;
    this.port = port;
  }

  /** Starts a KDC whose tickets last up to a day. */
  public static TestKdc start(String realm) {
    return start(realm, Duration.ofDays(1));
  }

  /**
   * Starts a KDC whose tickets last no longer than {@code maxTicketLifetime}, in whole seconds.
   *
   * @throws IllegalStateException if the jars cannot be fetched or the server does not start
   */
  public static TestKdc start(String realm, Duration maxTicketLifetime) {
    long seconds = maxTicketLifetime.toSeconds();
    if (seconds < 1) {
      throw new IllegalArgumentException(
          "A ticket must last a second or more, not " + maxTicketLifetime);
    }
    List<Path> jars = ServerJars.kdc();
    return Ports.startOnOneOf(
        Ports::free,
        port -> {
          List<String> arguments = List.of(realm, Integer.toString(port), Long.toString(seconds));
          return new TestKdc(
              ChildJvm.start(List.of(KdcMain.class), jars, arguments).awaitReady(), realm, port);
        });
  }

  /** Returns the realm's name. */
  public String realm() {
    return realm;
  }

  /** Returns the TCP port. */
  public int port() {
    return port;
  }

  /** Returns a {@code krb5.conf} that has this realm as its default and needs no DNS. */
  public Path krb5Conf() {
    return jvm.directory().resolve(KdcMain.KRB5_CONF);
  }

  /**
   * Creates a principal, unless it exists, and returns its keytab, which goes away with the KDC.
   *
   * @param name such as {@code alice} or {@code hive/localhost}; the realm may be left out
   */
  public Path addPrincipal(String name) {
    return Path.of(jvm.ask("add", qualified(name)));
  }

  /**
   * Gives a principal new keys with the next version number, and replaces its keytab atomically.
   * The old keys stop working.
   *
   * @throws IllegalStateException if there is no such principal
   */
  public void rotate(String name) {
    jvm.ask("rotate", qualified(name));
  }

  private String qualified(String name) {
    return name.contains("@") ? name : name + "@" + realm;
  }

  /** Stops the server and removes its files. A second call does nothing. */
  @Override
  public void close() {
    jvm.close();
  }
}
