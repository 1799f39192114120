package dev.propolis.internal.privacy;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.catalog.Catalog;
import dev.propolis.internal.expr.LikePattern;
import dev.propolis.internal.expr.Schema;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.support.Globs;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.Field;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/**
 * A connection's rules on which values may stand in results.
 *
 * @param masked patterns of the form {@code database.table.field}
 * @param withholdsAll whether no value may
 * @param detects whether card and social security numbers are masked wherever they occur
 * @param fingerprintKey the secret that lets masked values go into fingerprints
 */
public record Privacy(
    List<String> masked, boolean withholdsAll, boolean detects, @Nullable SecretKey fingerprintKey)
    implements Serializable {

  /** For a machine that makes no fingerprints. */
  public Privacy withoutSecret() {
    return new Privacy(masked, withholdsAll, detects, null);
  }

  public Masking of(Table table) {
    return of(table.database(), table.name(), table.schema(), table.partitionKeys());
  }

  /** Throws if a field that is to be masked is missing, since it may only have been misspelled. */
  public Masking of(String database, String table, Schema schema, List<Field> partitionKeys) {
    List<LikePattern> patterns = new ArrayList<>();
    for (String pattern : masked) {
      String[] parts = pattern.split("\\.", 3);
      if (LikePattern.ofGlob(parts[0]).matches(database)
          && LikePattern.ofGlob(parts[1]).matches(table)) {
        patterns.add(LikePattern.ofGlob(parts[2]));
        List<String> names =
            schema.fields().stream()
                .flatMap(Masking::withParts)
                .map(field -> field.name().toLowerCase(Locale.ROOT))
                .toList();
        boolean isExact = !Globs.isOne(pattern);
        if (isExact && partitionKeys.stream().anyMatch(key -> key.name().equals(parts[2]))) {
          throw new PropolisException(
              ErrorCode.INVALID_SETTING,
              pattern
                  + " cannot be masked, because a partition key's values stand in the names of files.");
        }
        if (isExact && !names.contains(parts[2])) {
          throw new PropolisException(
              ErrorCode.UNKNOWN_FIELD,
              pattern
                  + " is to be masked, but there is no such column."
                  + Wording.suggestion(parts[2], names));
        }
      }
    }
    return new Masking(this, patterns, partitionKeys);
  }

  /**
   * Throws for a name that is likely to be misspelled. A table that is simply gone hides nothing.
   */
  public void requireKnownTables(Catalog catalog) {
    for (String pattern : masked) {
      String[] parts = pattern.split("\\.", 3);
      if (!Globs.isOne(parts[0])
          && requireNoNearMiss(pattern, parts[0], catalog.databases())
          && !Globs.isOne(parts[1])) {
        requireNoNearMiss(pattern, parts[1], catalog.tableNames(parts[0]));
      }
    }
  }

  /** Returns whether the name is known. */
  private static boolean requireNoNearMiss(String pattern, String name, List<String> known) {
    String suggestion = known.contains(name) ? "" : Wording.suggestion(name, known);
    if (suggestion.endsWith("?")) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          pattern + " is to be masked, but there is no " + name + "." + suggestion);
    }
    return known.contains(name);
  }

  /** The settings that concern one table. */
  public String signature(String database, String table) {
    List<String> fields =
        masked.stream()
            .map(pattern -> pattern.split("\\.", 3))
            .filter(parts ->
                LikePattern.ofGlob(parts[0]).matches(database)
                    && LikePattern.ofGlob(parts[1]).matches(table))
            .map(parts -> parts[2])
            .sorted()
            .distinct()
            .toList();
    return List.of(fields, withholdsAll, detects, fingerprintKey != null).toString();
  }
}
