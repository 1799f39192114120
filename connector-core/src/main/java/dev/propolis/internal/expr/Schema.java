package dev.propolis.internal.expr;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The fields of a table by name, with the members of its structs under dotted names. */
public final class Schema {
  private final String table;
  private final List<Field> columns;
  private final Map<String, Field> fields = new HashMap<>();

  public Schema(String table, List<Field> fields) {
    this.table = table;
    this.columns = List.copyOf(fields);
    columns.stream().flatMap(Schema::withMembers).forEach(this::register);
    // A column whose name holds a dot wins over a member that is spelled alike.
    columns.forEach(this::register);
  }

  private void register(Field field) {
    fields.put(field.name().toLowerCase(Locale.ROOT), field);
  }

  /** The field and, if it is a struct, its members at any depth. */
  public static Stream<Field> withMembers(Field field) {
    return field.type().kind() == HiveType.Kind.STRUCT
        ? Stream.concat(Stream.of(field), field.children().stream().flatMap(Schema::withMembers))
        : Stream.of(field);
  }

  /** The field itself, unless it is a struct of which only some members can be read. */
  public static Stream<Field> separatingUnread(Field field) {
    return field.type().isReadable() || field.type().kind() != HiveType.Kind.STRUCT
        ? Stream.of(field)
        : field.children().stream().flatMap(Schema::separatingUnread);
  }

  /** The top-level fields. */
  public List<Field> fields() {
    return columns;
  }

  /** The named fields, each once, or all of them if none is named. */
  public List<Field> select(List<String> names) {
    return names.isEmpty() ? fields() : names.stream().map(this::field).distinct().toList();
  }

  /** The field of this name in any letter case. */
  public Field field(String name) {
    Field field = fields.get(name.strip().toLowerCase(Locale.ROOT));
    if (field == null) {
      refuseElements(name);
      throw new PropolisException(
          ErrorCode.UNKNOWN_FIELD,
          table + " has no column " + name + "." + Wording.suggestion(name, fields.keySet()));
    }
    return field;
  }

  private void refuseElements(String name) {
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      Field outer = fields.get(name.substring(0, dot).strip().toLowerCase(Locale.ROOT));
      if (outer != null && outer.type().isNested() && outer.type().kind() != HiveType.Kind.STRUCT) {
        throw new PropolisException(
            ErrorCode.UNKNOWN_FIELD,
            "Column "
                + outer.name()
                + " is "
                + outer.type()
                + ", whose elements cannot be named alone. Name "
                + outer.name()
                + " itself.");
      }
    }
  }

  /** As {@link #field}, for a field whose values are needed. */
  public Field readableField(String name) {
    Field field = field(name);
    if (!field.type().isReadable()) {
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
