package dev.propolis.type;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Reads the type names that the metastore holds. */
final class TypeParser {
  private static final int MAX_DEPTH = 100;
  private static final String PUNCTUATION = "<>(),:";

  private final String text;
  private int at;

  private TypeParser(String text) {
    this.text = text;
  }

  static HiveType parse(String text) {
    TypeParser parser = new TypeParser(text);
    try {
      HiveType type = parser.type(0);
      return parser.at == text.length() ? type : HiveType.other(text);
    } catch (IllegalArgumentException malformed) {
      return HiveType.other(text);
    }
  }

  private HiveType type(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("nested too deeply");
    }
    String name = word().toLowerCase(Locale.ROOT);
    return switch (name) {
      case "boolean" -> HiveType.BOOLEAN;
      case "tinyint" -> HiveType.TINYINT;
      case "smallint" -> HiveType.SMALLINT;
      case "int", "integer" -> HiveType.INT;
      case "bigint" -> HiveType.BIGINT;
      case "float" -> HiveType.FLOAT;
      case "double", "double precision" -> HiveType.DOUBLE;
      case "string" -> HiveType.STRING;
      case "binary" -> HiveType.BINARY;
      case "date" -> HiveType.DATE;
      case "timestamp" -> HiveType.TIMESTAMP;
      case "decimal", "numeric" -> decimal();
      case "varchar" -> HiveType.varchar(length());
      case "char" -> HiveType.fixedChar(length());
      case "array" -> HiveType.array(enclosed('<', '>', 1, () -> type(depth + 1)).get(0));
      case "map" -> {
        List<HiveType> parts = enclosed('<', '>', 2, () -> type(depth + 1));
        yield HiveType.map(parts.get(0), parts.get(1));
      }
      case "struct" -> HiveType.struct(enclosed('<', '>', () -> member(depth + 1)));
      case "uniontype" ->
          HiveType.other(
              enclosed('<', '>', () -> type(depth + 1)).stream()
                  .map(HiveType::toString)
                  .collect(joining(",", "uniontype<", ">")));
      default -> HiveType.other(name);
    };
  }

  private HiveType decimal() {
    if (!text.startsWith("(", at)) {
      return HiveType.decimal(10, 0);
    }
    List<Integer> sizes = enclosed('(', ')', () -> Integer.valueOf(word()));
    return HiveType.decimal(sizes.get(0), sizes.size() > 1 ? sizes.get(1) : 0);
  }

  private int length() {
    return enclosed('(', ')', 1, () -> Integer.valueOf(word())).get(0);
  }

  private Field member(int depth) {
    String name = word();
    expect(':');
    return new Field(name, type(depth));
  }

  private <T> List<T> enclosed(char open, char close, int count, Supplier<T> item) {
    List<T> items = enclosed(open, close, item);
    if (items.size() != count) {
      throw new IllegalArgumentException("expected " + count + " parameters");
    }
    return items;
  }

  private <T> List<T> enclosed(char open, char close, Supplier<T> item) {
    expect(open);
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(','));
    expect(close);
    return items;
  }

  private String word() {
    int start = at;
    while (at < text.length() && PUNCTUATION.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at).strip();
  }

  private void expect(char symbol) {
    if (!accept(symbol)) {
      throw new IllegalArgumentException("expected " + symbol);
    }
  }

  private boolean accept(char symbol) {
    if (at == text.length() || text.charAt(at) != symbol) {
      return false;
    }
    do {
      at++;
    } while (at < text.length() && text.charAt(at) == ' ');
    return true;
  }
}
