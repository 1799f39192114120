package dev.propolis.kerberos;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a KDC listens, in a form that makes two spellings of one address equal. */
record KdcAddress(String host, int port) {
  private static final int DEFAULT_PORT = 88;
  private static final int MAX_PORT = 65_535;
  private static final Pattern BARE_IPV6 = Pattern.compile("[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*");
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:\\[([\\w:.%-]+)]|([\\w.-]*\\w)\\.?)(?::(\\d{1,5}))?");

  /** Parses a {@code kdc} value. A KDC marked for UDP is still asked over TCP. */
  static Optional<KdcAddress> parse(String text) {
    String address = text.toLowerCase(Locale.ROOT).replaceFirst("^(tcp|udp)/", "");
    if (BARE_IPV6.matcher(address).matches()) {
      return Optional.of(new KdcAddress(address, DEFAULT_PORT));
    }
    Matcher match = HOST_AND_PORT.matcher(address);
    if (!match.matches()) {
      return Optional.empty();
    }
    String host = match.group(1) == null ? match.group(2) : match.group(1);
    int port = match.group(3) == null ? DEFAULT_PORT : Integer.parseInt(match.group(3));
    return port > 0 && port <= MAX_PORT
        ? Optional.of(new KdcAddress(host, port))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
