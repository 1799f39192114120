package dev.propolis.internal.thrift;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.LocationPolicy;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address of a metastore. */
record Endpoint(String host, int port) {
  private static final int DEFAULT_PORT = 9083;

  // Not java.net.URI, which finds no host in a name with an underscore, as containers often have.
  private static final Pattern FORM =
      Pattern.compile("(?i)thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");

  /** One or more addresses, with commas between them. */
  static List<Endpoint> parseAll(String uris) {
    return Arrays.stream(uris.split(",", -1)).map(Endpoint::parse).distinct().toList();
  }

  private static Endpoint parse(String uri) {
    Matcher parts = FORM.matcher(uri.strip());
    int port =
        parts.matches()
            ? parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2))
            : 0;
    if (port < 1 || port > 65_535) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          "The metastore's address must be written thrift://HOST:PORT, but is '"
              + LocationPolicy.redacted(uri)
              + "'.");
    }
    return new Endpoint(parts.group(1), port);
  }

  @Override
  public String toString() {
    return "thrift://" + host + ":" + port;
  }
}
