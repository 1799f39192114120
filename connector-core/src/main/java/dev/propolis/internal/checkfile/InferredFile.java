package dev.propolis.internal.checkfile;

import static java.util.stream.Collectors.joining;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.propolis.check.Check;
import dev.propolis.check.CheckFiles;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings a file of checks up to date with what was inferred. Each inferred check carries a hash of
 * its own text, so any edit shows, and whatever is not as it was written is kept byte for byte.
 */
public final class InferredFile {
  private static final String SEAL = "  additional_metadata: {inferred: ";
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?m)(?:^|(?<=\\A\\uFEFF))-(?:[ \\t].*)?$(?:\\R(?:[ \\t]*\\R|#.*\\R)*+[ \\t]++\\S.*)*+\\R?");
  private static final Pattern FILLER = Pattern.compile("(?m)(?:[\\s\\uFEFF]|#.*|^---|\\[])*+");

  private InferredFile() {}

  /** Inferred checks as YAML, each with a mark that shows whether it has been edited since. */
  public static String write(List<Check> checks) {
    return checks.stream().map(InferredFile::sealed).collect(joining("\n"));
  }

  /**
   * Replaces some fields' inferred checks in a file, in one step, except those that have been
   * edited.
   *
   * @param fields each as {@code database.table.field}
   */
  public static void save(Path file, List<Check> checks, Set<String> fields) {
    try {
      boolean exists = Files.exists(file);
      String text = exists ? Files.readString(file) : "";
      String updated =
          updated(
              text,
              exists ? CheckFiles.readWithInactive(file) : List.of(),
              checks,
              fields,
              file.toString());
      Path target = exists ? file.toRealPath() : file;
      Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
      try {
        if (exists) {
          Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.move(Files.writeString(draft, updated), target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new PropolisException(
          ErrorCode.INVALID_CHECK_FILE,
          "Cannot write "
              + file
              + " ("
              + e.getClass().getSimpleName()
              + "). It must be a UTF-8 file, in a directory that can be written.",
          e);
    }
  }

  private static String sealed(Check check) {
    String text = CheckWriter.write(check);
    return text + seal(text);
  }

  private static String seal(String text) {
    return SEAL + "'" + Long.toHexString(Hashing.komihash5_0().hashCharsToLong(text)) + "'}\n";
  }

  private static boolean isAsWritten(String entry) {
    String text = entry.replace("\r\n", "\n").stripTrailing() + "\n";
    int at = text.lastIndexOf(SEAL);
    return at > 0 && text.substring(at).equals(seal(text.substring(0, at)));
  }

  /**
   * @param entries every check of the text in order, active or not
   * @param fields the fields that were looked at; the others keep their inferred checks
   */
  private static String updated(
      String text, List<Check> entries, List<Check> inferred, Set<String> fields, String source) {
    List<MatchResult> found = ENTRY.matcher(text).results().toList();
    if (found.size() != entries.size()
        || !FILLER.matcher(ENTRY.matcher(text).replaceAll("")).matches()) {
      throw new PropolisException(
          ErrorCode.INVALID_CHECK_FILE,
          "Cannot add to "
              + source
              + ", because it is not a list with each check's dash at the start of a line. Infer into a file of its own.");
    }
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    Map<String, Check> fresh = new LinkedHashMap<>();
    inferred.forEach(check -> fresh.put(check.id(), check));
    IntStream.range(0, found.size())
        .filter(i -> !isAsWritten(found.get(i).group()))
        .mapToObj(entries::get)
        .forEach(own -> fresh.values().removeIf(check -> isCoveredBy(check, own)));
    StringBuilder updated = new StringBuilder();
    int from = 0;
    for (int i = 0; i < found.size(); i++) {
      String entry = found.get(i).group();
      String gap = text.substring(from, found.get(i).start());
      Check stored = entries.get(i);
      Stream<String> concerned =
          Stream.concat(
              stored.fields().stream(),
              Stream.ofNullable(
                  stored.rule().endsWith("Field")
                      ? (String) stored.properties().get("field_name")
                      : null));
      if (isAsWritten(entry)
          && concerned.allMatch(field -> fields.contains(stored.table() + "." + field))) {
        entry =
            Optional.ofNullable(fresh.remove(stored.id()))
                .map(check -> sealed(check).replace("\n", newline))
                .orElse("");
      }
      updated.append(entry.isEmpty() && gap.isBlank() ? "" : gap + entry);
      from = found.get(i).end();
    }
    updated.append(text.substring(from).replaceAll("(?m)^\\[]", ""));
    fresh
        .values()
        .forEach(check ->
            updated
                .append(
                    updated.isEmpty()
                        ? ""
                        : updated.toString().endsWith("\n") ? newline : newline + newline)
                .append(sealed(check).replace("\n", newline)));
    return updated.toString();
  }

  /** Whether a check that somebody wrote or edited stands where this one would. */
  private static boolean isCoveredBy(Check inferred, Check own) {
    boolean sameTable =
        inferred.table().equalsIgnoreCase(own.table())
            || inferred.table().endsWith("." + own.table().toLowerCase(Locale.ROOT));
    return inferred.id().equalsIgnoreCase(own.id())
        || (sameTable
            && !inferred.rule().endsWith("Field")
            && Check.of(inferred.rule(), "")
                .withFields(inferred.fields())
                .id()
                .equals(Check.of(own.rule(), "").withFields(own.fields()).id()));
  }
}
