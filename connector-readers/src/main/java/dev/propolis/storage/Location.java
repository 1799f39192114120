package dev.propolis.storage;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in storage, in its one spelling. It looks like a URL, but nothing in it is encoded.
 *
 * @param scheme in lower case, with {@code s3} and {@code s3n} as {@code s3a}; may be empty
 * @param authority the host, nameservice or bucket; may be empty
 * @param path absolute, without {@code .}, {@code ..} or a slash at its end
 */
public record Location(String scheme, String authority, String path) implements Serializable {
  private static final Pattern FORM =
      Pattern.compile("(?s)(?:([a-zA-Z][\\w+.-]*):)?(?://([^/]*))?(/.*)?");

  /** Absent if the text is neither an absolute path nor has a scheme and an authority. */
  public static Optional<Location> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || (parts.group(2) == null && parts.group(3) == null)) {
      return Optional.empty();
    }
    String scheme = requireNonNullElse(parts.group(1), "").toLowerCase(Locale.ROOT);
    String authority = requireNonNullElse(parts.group(2), "");
    Deque<String> segments = new ArrayDeque<>();
    for (String segment : requireNonNullElse(parts.group(3), "").split("/", -1)) {
      if (segment.equals("..")) {
        segments.pollLast();
      } else if (!segment.isEmpty() && !segment.equals(".")) {
        segments.add(segment);
      }
    }
    return Optional.of(
        new Location(
            scheme.equals("s3") || scheme.equals("s3n") ? "s3a" : scheme,
            scheme.equals("file") && authority.equals("localhost") ? "" : authority,
            "/" + String.join("/", segments)));
  }

  public boolean isLocal() {
    return scheme.equals("file");
  }

  /** The scheme and authority, which together name a file system. */
  public String fileSystem() {
    return scheme + (authority.isEmpty() ? ":" : "://" + authority);
  }

  /** Whether this is that place or lies below it. Only whole segments match. */
  public boolean isWithin(Location parent) {
    return fileSystem().equalsIgnoreCase(parent.fileSystem())
        && (parent.path.equals("/") || (path + "/").startsWith(parent.path + "/"));
  }

  @Override
  public String toString() {
    return fileSystem() + path;
  }
}
