package dev.propolis.type;

/**
 * A named, typed column of a table, or a member of a struct.
 *
 * @param name the name, which the metastore keeps in lower case
 * @param type the Hive type
 */
public record Field(String name, HiveType type) {}
