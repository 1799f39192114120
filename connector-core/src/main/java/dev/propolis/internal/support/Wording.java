package dev.propolis.internal.support;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Parts of messages. */
public final class Wording {
  private static final int MAX_LISTED = 8;

  private Wording() {}

  /** A sentence that offers the nearest of the known names, or lists them if they are few. */
  public static String suggestion(String unknown, Collection<String> known) {
    return didYouMean(unknown, known)
        .orElseGet(() ->
            known.isEmpty() || known.size() > MAX_LISTED
                ? ""
                : " Choose from: " + String.join(", ", new TreeSet<>(known)) + ".");
  }

  /** A sentence that offers the nearest of the known names, if one is near. */
  public static Optional<String> didYouMean(String unknown, Collection<String> known) {
    String wanted = unknown.toLowerCase(Locale.ROOT);
    LevenshteinDistance distance = new LevenshteinDistance(Math.max(2, wanted.length() / 3));
    ToLongFunction<String> edits = name -> distance.apply(wanted, name.toLowerCase(Locale.ROOT));
    return known.stream()
        .sorted()
        .filter(name -> edits.applyAsLong(name) >= 0)
        .min(Comparator.comparingLong(edits))
        .map(nearest -> " Did you mean " + nearest + "?");
  }

  /** Such as {@code 1 row} or {@code 12,000 rows}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
