package dev.propolis.internal.hs2;

import static java.util.Objects.requireNonNull;

import dev.propolis.convert.HiveText;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads an array, map or struct as HiveServer2 prints it. That is not JSON: keys may be numbers or
 * whole structs, NaN has no quotes, and the names of members are not escaped.
 */
final class NestedText {
  private final String text;
  private int at;

  private NestedText(String text) {
    this.text = text;
  }

  /** A value as {@code Columns.of} takes it. Any unchecked exception means that it is none. */
  static @Nullable Object parse(HiveType type, String text) {
    NestedText parser = new NestedText(text);
    Object value = parser.value(type);
    if (parser.at != text.length()) {
      throw new IllegalArgumentException();
    }
    return value;
  }

  private @Nullable Object value(HiveType type) {
    if (accept("null")) {
      return null;
    }
    List<Field> parts = type.children();
    List<@Nullable Object> items = new ArrayList<>();
    switch (type.kind()) {
      case ARRAY -> each("[", "]", () -> items.add(value(parts.get(0).type())));
      case MAP ->
          each(
              "{",
              "}",
              () -> {
                Object key = value(parts.get(0).type());
                expect(":");
                items.add(Arrays.asList(key, value(parts.get(1).type())));
              });
      case STRUCT ->
          each(
              "{",
              "}",
              () -> {
                Field member = parts.get(items.size());
                expect("\"" + member.name() + "\":");
                items.add(value(member.type()));
              });
      default -> {
        String written = accept("\"") ? quoted() : bare();
        return type.isText() ? written : requireNonNull(HiveText.parse(type, written));
      }
    }
    return items;
  }

  private void each(String open, String close, Runnable item) {
    expect(open);
    if (!accept(close)) {
      do {
        item.run();
      } while (accept(","));
      expect(close);
    }
  }

  private String bare() {
    int start = at;
    while (",:]}".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  private String quoted() {
    int start = at;
    while (text.charAt(at) != '"') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    String escaped = text.substring(start, at++);
    return escaped.indexOf('\\') < 0 ? escaped : StringEscapeUtils.unescapeJson(escaped);
  }

  private boolean accept(String expected) {
    boolean found = text.regionMatches(true, at, expected, 0, expected.length());
    at += found ? expected.length() : 0;
    return found;
  }

  private void expect(String expected) {
    if (!accept(expected)) {
      throw new IllegalArgumentException();
    }
  }
}
