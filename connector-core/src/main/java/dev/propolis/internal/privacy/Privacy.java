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
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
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
    List<Mask> masks = masksOf(database, table).toList();
    masks.stream()
        .filter(mask -> !Globs.isOne(mask.toString()))
        .forEach(mask -> requireColumn(mask, schema, partitionKeys));
    return new Masking(
        this, masks.stream().map(mask -> LikePattern.ofGlob(mask.field())).toList(), partitionKeys);
  }

  private Stream<Mask> masksOf(String database, String table) {
    return masked.stream()
        .map(Mask::parse)
        .filter(mask ->
            LikePattern.ofGlob(mask.database()).matches(database)
                && LikePattern.ofGlob(mask.table()).matches(table));
  }

  private static void requireColumn(Mask mask, Schema schema, List<Field> partitionKeys) {
    if (partitionKeys.stream().anyMatch(key -> key.name().equals(mask.field()))) {
      throw new PropolisException(
          ErrorCode.INVALID_SETTING,
          mask
              + " cannot be masked, because a partition key's values stand in the names of files.");
    }
    List<String> names =
        schema.fields().stream()
            .flatMap(Masking::withParts)
            .map(field -> field.name().toLowerCase(Locale.ROOT))
            .toList();
    if (!names.contains(mask.field())) {
      throw new PropolisException(
          ErrorCode.UNKNOWN_FIELD,
          mask
              + " is to be masked, but there is no such column."
              + Wording.suggestion(mask.field(), names));
    }
  }

  /**
   * Throws for a name that is likely to be misspelled. A table that is simply gone hides nothing.
   */
  public void requireKnownTables(Catalog catalog) {
    for (String pattern : masked) {
      Mask mask = Mask.parse(pattern);
      if (!Globs.isOne(mask.database())
          && requireNoNearMiss(mask, mask.database(), catalog.databases())
          && !Globs.isOne(mask.table())) {
        requireNoNearMiss(mask, mask.table(), catalog.tableNames(mask.database()));
      }
    }
  }

  /** Returns whether the name is known. */
  private static boolean requireNoNearMiss(Mask mask, String name, List<String> known) {
    if (known.contains(name)) {
      return true;
    }
    Wording.didYouMean(name, known)
        .ifPresent(question -> {
          throw new PropolisException(
              ErrorCode.INVALID_SETTING,
              mask + " is to be masked, but there is no " + name + "." + question);
        });
    return false;
  }

  /** The settings that concern one table. */
  public String signature(String database, String table) {
    List<String> fields = masksOf(database, table).map(Mask::field).sorted().distinct().toList();
    return List.of(fields, withholdsAll, detects, fingerprintKey != null).toString();
  }

  /** One of the masked patterns. Each part may be a glob. */
  private record Mask(String database, String table, String field) {
    static Mask parse(String pattern) {
      String[] parts = pattern.split("\\.", 3);
      return new Mask(parts[0], parts[1], parts[2]);
    }

    @Override
    public String toString() {
      return database + "." + table + "." + field;
    }
  }
}
