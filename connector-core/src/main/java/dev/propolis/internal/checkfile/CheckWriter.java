package dev.propolis.internal.checkfile;

import static java.util.stream.Collectors.joining;

import dev.propolis.check.Check;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes an inferred check as an item of a YAML list, with one line for each key. */
final class CheckWriter {
  private static final Pattern ESCAPED = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}\"\\\\]");
  private static final Pattern NUMBER =
      Pattern.compile("0|-?[1-9]\\d{0,17}|-?(0|[1-9]\\d{0,17})\\.\\d{1,18}");

  private CheckWriter() {}

  static String write(Check check) {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("rule_type", check.rule());
    keys.put("container", check.table());
    keys.put("fields", check.fields());
    if (!check.properties().isEmpty()) {
      keys.put("properties", check.properties());
    }
    if (check.coverage() < 1) {
      keys.put("coverage", BigDecimal.valueOf(check.coverage()).toPlainString());
    }
    keys.put("id", check.id());
    check.description().ifPresent(text -> keys.put("description", text));
    return keys.entrySet().stream()
        .map(key -> key.getKey() + ": " + inline(key.getValue()) + "\n")
        .collect(joining("  ", "- ", ""));
  }

  private static String inline(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + inline(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(CheckWriter::inline).collect(joining(", ", "[", "]"));
    }
    String text = value.toString();
    if (NUMBER.matcher(text).matches()
        || text.equals("true")
        || (text.matches("[A-Za-z][\\w.]*")
            && !text.matches("(?i)null|true|false|yes|no|on|off|[yn]"))) {
      return text;
    }
    // Escapes keep any value on one line.
    return text.matches("[ -~]*")
        ? "'" + text.replace("'", "''") + "'"
        : '"'
            + ESCAPED
                .matcher(text)
                .replaceAll(sign ->
                    Matcher.quoteReplacement(
                        "\\U" + HexFormat.of().toHexDigits(sign.group().codePointAt(0))))
            + '"';
  }
}
