package dev.propolis.result;

import org.jspecify.annotations.Nullable;

/**
 * A table or field that a search found.
 *
 * @param field absent if the table itself matched
 * @param kind {@code name}, {@code comment}, {@code label} or {@code value}
 * @param text what matched
 */
public record Match(
    String connection,
    String database,
    String table,
    @Nullable String field,
    String kind,
    String text) {}
