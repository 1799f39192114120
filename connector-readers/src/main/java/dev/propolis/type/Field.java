package dev.propolis.type;

import java.io.Serializable;
import java.util.List;

/**
 * A named, typed column of a table, or a member of a struct.
 *
 * @param name the name, which the metastore keeps in lower case
 * @param type the Hive type
 */
public record Field(String name, HiveType type) implements Serializable {
  /** The {@linkplain HiveType#children parts} of a nested field, with dotted names. */
  public List<Field> children() {
    return type.children().stream()
        .map(child -> new Field(name + "." + child.name(), child.type()))
        .toList();
  }
}
