package dev.propolis.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.orc.TypeDescription;

/** A column's name and type text. The type is parsed only for writing, so any can be registered. */
record Column(String name, String type) {
  private static final Pattern DEFINITION = Pattern.compile("(?s)(?:`([^`]+)`|(\\S+))\\s+(\\S.*)");

  /** A quoted name is matched whole, so that nothing inside it is taken for syntax. */
  private static final Pattern PUNCTUATION = Pattern.compile("(`[^`]*`)|\\s*([<>(),:])\\s*");

  /** A quoted name, or a word that is not the name of a struct's member. */
  private static final Pattern TYPE_NAME = Pattern.compile("`[^`]*`|\\b(\\w+)\\b(?![:`])");

  private static final Pattern BARE_DECIMAL = Pattern.compile("`[^`]*`|\\b(decimal)\\b(?![(:`])");

  /** Parses a list such as {@code id bigint, `unit price` decimal(10, 2)}. */
  static List<Column> parseAll(String text) {
    if (text.isBlank()) {
      return List.of();
    }
    List<Column> columns = new ArrayList<>();
    int start = 0;
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '`' || quoted) {
        quoted ^= c == '`';
      } else if (c == '<' || c == '(') {
        depth++;
      } else if (c == '>' || c == ')') {
        depth--;
      } else if (c == ',' && depth == 0) {
        columns.add(parse(text.substring(start, i)));
        start = i + 1;
      }
    }
    if (depth != 0 || quoted) {
      throw new IllegalArgumentException("Unbalanced brackets or quotes in columns: " + text);
    }
    columns.add(parse(text.substring(start)));
    return List.copyOf(columns);
  }

  private static Column parse(String definition) {
    Matcher parts = DEFINITION.matcher(definition.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException("A column needs a name and a type: '" + definition + "'");
    }
    String name = parts.group(1) != null ? parts.group(1) : parts.group(2);
    return new Column(name, canonical(parts.group(3)));
  }

  /** Hive stores type names in lower case, with no spaces around the punctuation. */
  private static String canonical(String type) {
    String compact = PUNCTUATION.matcher(type).replaceAll("$1$2");
    return TYPE_NAME
        .matcher(compact)
        .replaceAll(word -> word.group(1) == null ? "$0" : word.group().toLowerCase(Locale.ROOT));
  }

  static List<FieldSchema> toThrift(List<Column> columns) {
    return columns.stream().map(each -> new FieldSchema(each.name, each.type, null)).toList();
  }

  /** Returns the type of a row that has these columns. */
  static TypeDescription toStruct(List<Column> columns) {
    TypeDescription struct = TypeDescription.createStruct();
    columns.forEach(column -> struct.addField(column.name, column.parsedType()));
    return struct;
  }

  TypeDescription parsedType() {
    try {
      // ORC's parser does not know Hive's default precision.
      return TypeDescription.fromString(
          BARE_DECIMAL
              .matcher(type)
              .replaceAll(word -> word.group(1) == null ? "$0" : "decimal(10,0)"));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Cannot write column " + name + " of type " + type, e);
    }
  }
}
