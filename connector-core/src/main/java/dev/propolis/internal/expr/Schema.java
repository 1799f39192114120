package dev.propolis.internal.expr;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The fields of a table, by name. */
public final class Schema {
  private final String table;
  private final Map<String, Field> fields = new LinkedHashMap<>();

  public Schema(String table, List<Field> fields) {
    this.table = table;
    fields.forEach(field -> this.fields.put(field.name(), field));
  }

  public List<Field> fields() {
    return List.copyOf(fields.values());
  }

  /** The named fields, each once, or all of them if none is named. */
  public List<Field> select(List<String> names) {
    return names.isEmpty() ? fields() : names.stream().map(this::field).distinct().toList();
  }

  /** The field of this name in any letter case. */
  public Field field(String name) {
    Field field = fields.get(name.strip().toLowerCase(Locale.ROOT));
    if (field == null) {
      throw new PropolisException(
          ErrorCode.UNKNOWN_FIELD,
          table + " has no column " + name + "." + Wording.suggestion(name, fields.keySet()));
    }
    return field;
  }

  /** As {@link #field}, for a field whose values are needed. */
  public Field readableField(String name) {
    Field field = field(name);
    if (!field.type().isScalar()) {
      throw new PropolisException(
          ErrorCode.UNREAD_FIELD,
          "Column "
              + field.name()
              + " of "
              + table
              + " is unread, because values of type "
              + field.type()
              + " are not decoded. Name only other columns.");
    }
    return field;
  }
}
