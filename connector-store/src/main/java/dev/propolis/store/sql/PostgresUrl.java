package dev.propolis.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JDBC URL, taken apart. The driver logs and quotes URLs, so it is given only the address as one,
 * and the parameters beside it.
 */
final class PostgresUrl {
  private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+\\])(?::\\d{1,5})?";
  private static final Pattern FORM =
      Pattern.compile("(jdbc:postgresql://" + HOST + "(?:," + HOST + ")*/[^/?&;=@]*)(?:\\?(.*))?");

  private final String address;
  private final Map<String, String> parameters;

  private PostgresUrl(String address, Map<String, String> parameters) {
    this.address = address;
    this.parameters = parameters;
  }

  static PostgresUrl parse(String url) {
    Matcher parts = FORM.matcher(url.strip());
    if (!parts.matches()) {
      throw malformed();
    }
    Map<String, String> parameters = new HashMap<>();
    for (String parameter : requireNonNullElse(parts.group(2), "").split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      String value = pair.length == 2 ? decode(pair[1]) : "";
      // After a wrong separator the password is part of another value, which errors may quote.
      if (!pair[0].endsWith("password") && value.toLowerCase(Locale.ROOT).contains("password=")) {
        throw malformed();
      }
      parameters.put(pair[0], value);
    }
    return new PostgresUrl(parts.group(1), parameters);
  }

  private static String decode(String value) {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException quotesTheValue) {
      throw malformed();
    }
  }

  private static PropolisException malformed() {
    return new PropolisException(
        ErrorCode.STORE_ERROR,
        "The store's URL is not understood. Write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET, with the values percent-encoded, or give a directory for SQLite.");
  }

  /** Holds no secret. */
  String address() {
    return address;
  }

  Map<String, String> parameters() {
    return parameters;
  }
}
