package dev.propolis.testkit;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** A folder as the metastore spells it. This is no URI: a {@code %} is part of the name. */
record Location(String text) {
  private static final Pattern REMOTE_SCHEME = Pattern.compile("(?!file:)[a-zA-Z][\\w+.-]*:");

  static Location of(Path directory) {
    return new Location("file:" + directory.toAbsolutePath());
  }

  /** Text with no scheme is a local path, which the server's JVM needs in absolute form. */
  static Location of(String text) {
    Location location = new Location(text);
    return location.isLocal() && !text.startsWith("file:") ? of(Path.of(text)) : location;
  }

  Location child(String name) {
    return new Location(text.endsWith("/") ? text + name : text + "/" + name);
  }

  /** Returns the authority and the path, which s3, s3a and s3n locations have in common. */
  String withoutScheme() {
    return text.replaceFirst("^[^:/]+:/*", "");
  }

  boolean isLocal() {
    return !REMOTE_SCHEME.matcher(text).lookingAt();
  }

  Path directory() {
    if (!isLocal()) {
      throw new IllegalStateException(text + " is not a local folder, so it cannot hold fixtures");
    }
    return Path.of(text.replaceFirst("^file:(//[^/]*)?", ""));
  }
}
