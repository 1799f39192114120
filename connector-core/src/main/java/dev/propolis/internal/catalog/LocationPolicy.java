package dev.propolis.internal.catalog;

import dev.propolis.error.DeclineReason;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which locations a connection may open. Whoever registers a table chooses its location, so the
 * host's own files are closed unless the host says otherwise.
 */
public record LocationPolicy(boolean allowsLocalFiles) {
  private static final Pattern LOCAL = Pattern.compile("(?is)file:(?://(?:localhost)?)?(/(?!/).*)");

  /** The location without a password or key that may be written into it. */
  public static String redacted(String location) {
    return location.replaceFirst("(?<=://)[^/:@]*:(?!\\d+/)[^@]*@", "***@");
  }

  /** The one spelling of an allowed location that storage is given. */
  public static String canonical(String location) {
    Matcher local = LOCAL.matcher(location);
    return local.matches() ? "file:" + local.group(1) : location;
  }

  Optional<Decline> check(String location) {
    if (location.isEmpty()) {
      return decline("It has no location.", "Give it one with ALTER TABLE ... SET LOCATION.");
    }
    if (!LOCAL.matcher(location).matches()) {
      return decline(
          "Its location " + redacted(location) + " is not on a supported file system.",
          "Only file: locations are read.");
    }
    return allowsLocalFiles
        ? Optional.empty()
        : decline(
            "Its location " + location + " is on this machine's own disk.",
            "If everyone who can register tables may read this machine's files, allow it with allowLocalFiles() or --allow-local-files.");
  }

  private static Optional<Decline> decline(String message, String advice) {
    return Optional.of(new Decline(DeclineReason.LOCATION, message, advice));
  }
}
