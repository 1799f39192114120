package dev.propolis.internal.expr;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits an expression into tokens. As in Hive, both kinds of quotation mark enclose text. */
final class Lexer {
  private static final int MAX_LENGTH = 1_000_000;
  private static final int SHOWN_AROUND = 40;

  private static final Pattern NUMBER =
      Pattern.compile("(?i)(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?(bd|[lsyd])?(?![\\p{L}\\w.])");
  private static final Pattern SIGNED_NUMBER = Pattern.compile("[+-]?" + NUMBER.pattern());
  private static final Pattern BARE_DATE = Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?(?![\\w.])");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\w]+");
  private static final Pattern SYMBOL =
      Pattern.compile("<=>|<=|>=|<>|!=|==|\\|\\||[=<>(),!+*/%.\\[\\]-]");
  private static final Pattern GAP = Pattern.compile("(?:[\\s\\h]++|--[^\\n]*+)*+");
  private static final Pattern CODE_ESCAPE = Pattern.compile("u(\\p{XDigit}{4})|([01][0-7]{2})");

  enum Kind {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    SYMBOL,
    /** A value that is not known, because only the syntax is being checked. */
    UNBOUND,
    END
  }

  record Token(Kind kind, String text, int offset) {
    boolean is(String wordOrSymbol) {
      return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
    }

    boolean isText() {
      return kind == Kind.TEXT || kind == Kind.UNBOUND;
    }

    String lowerCase() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  private final String source;
  private final @Nullable Environment environment;
  private final boolean tolerant;
  private int at;
  private long inserted;
  private boolean sawUnbound;

  /**
   * A lexer at the start of a source.
   *
   * @param environment absent for a variable's value, in which braces mean nothing
   * @param tolerant whether a variable may lack a value
   */
  Lexer(String source, @Nullable Environment environment, boolean tolerant) {
    this.source = source;
    this.environment = environment;
    this.tolerant = tolerant;
  }

  List<Token> tokens() {
    if (source.length() > MAX_LENGTH) {
      throw error(0, "it is longer than " + Wording.count(MAX_LENGTH, "character"));
    }
    List<Token> tokens = new ArrayList<>();
    for (match(GAP); at < source.length(); match(GAP)) {
      tokens.add(next());
    }
    tokens.add(new Token(Kind.END, "", at));
    return tokens;
  }

  private Token next() {
    int start = at;
    char first = source.charAt(at);
    sawUnbound = false;
    if (first == '\'' || first == '"') {
      String text = quoted(first);
      return new Token(sawUnbound ? Kind.UNBOUND : Kind.TEXT, text, start);
    }
    String value = variable();
    if (value != null) {
      return sawUnbound ? new Token(Kind.UNBOUND, "", start) : literal(value, start);
    }
    if (match(BARE_DATE) != null) {
      throw error(start, "this would be a subtraction; if it is a date, put it in quotes");
    }
    if (first == '`') {
      return new Token(Kind.QUOTED_NAME, quoted(first), start);
    }
    Kind kind =
        match(NUMBER) != null
            ? Kind.NUMBER
            : match(WORD) != null ? Kind.WORD : match(SYMBOL) != null ? Kind.SYMBOL : null;
    if (kind == null) {
      boolean curly = "\u2018\u2019\u201c\u201d".indexOf(first) >= 0;
      throw error(
          start,
          curly ? "this is a curly quotation mark; use a straight one" : "unexpected character");
    }
    return new Token(kind, source.substring(start, at), start);
  }

  /** The value of the variable that stands here, if one does. */
  private @Nullable String variable() {
    int start = at;
    Matcher reference =
        environment != null && source.startsWith("{{", at) ? match(Variables.REFERENCE) : null;
    if (reference == null || environment == null) {
      return null;
    }
    String value;
    try {
      value = Variables.valueOf(reference.group(1), reference.group(2), environment);
    } catch (IllegalArgumentException e) {
      throw error(start, String.valueOf(e.getMessage()));
    }
    if (value == null) {
      if (!tolerant) {
        throw error(start, Variables.missing(reference.group(1), environment));
      }
      sawUnbound = true;
      return "";
    }
    inserted += value.length();
    if (source.length() + inserted > MAX_LENGTH) {
      throw error(
          start, "with its variables it is longer than " + Wording.count(MAX_LENGTH, "character"));
    }
    return value;
  }

  /** A variable's value as one token, so that it can never change the shape of the expression. */
  private static Token literal(String value, int offset) {
    if (SIGNED_NUMBER.matcher(value).matches()) {
      return new Token(Kind.NUMBER, value, offset);
    }
    if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
      return new Token(Kind.WORD, value, offset);
    }
    return new Token(Kind.TEXT, unquoted(value), offset);
  }

  private static String unquoted(String value) {
    if (!value.startsWith("'") && !value.startsWith("\"")) {
      return value;
    }
    try {
      Lexer lexer = new Lexer(value, null, false);
      String text = lexer.quoted(value.charAt(0));
      return lexer.at == value.length() ? text : value;
    } catch (PropolisException notOneText) {
      return value;
    }
  }

  private String quoted(char quote) {
    int start = at++;
    StringBuilder text = new StringBuilder();
    while (at < source.length()) {
      String value = variable();
      if (value != null && quote == '`') {
        throw error(start, "a variable is a value, and cannot be part of a name");
      } else if (value != null) {
        text.append(value);
        continue;
      }
      char next = source.charAt(at++);
      boolean doubled = next == quote && at < source.length() && source.charAt(at) == quote;
      if (doubled && quote != '`') {
        // Hive joins two texts here, where standard SQL sees one quotation mark.
        throw error(at, "to put a quotation mark in a text, write \\" + quote);
      } else if (doubled) {
        text.append(source.charAt(at++));
      } else if (next == quote) {
        return text.toString();
      } else if (next == '\\' && quote != '`' && at < source.length()) {
        text.append(escape());
      } else {
        text.append(next);
      }
    }
    throw error(start, "this " + quote + " is never closed");
  }

  private String escape() {
    Matcher code = match(CODE_ESCAPE);
    if (code != null) {
      return Character.toString(
          code.group(1) != null
              ? Integer.parseInt(code.group(1), 16)
              : Integer.parseInt(code.group(2), 8));
    }
    char escaped = source.charAt(at++);
    return switch (escaped) {
      case '0' -> "\0";
      case 'b' -> "\b";
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case 'Z' -> "\032";
      // These keep their backslash, for LIKE to find.
      case '%', '_' -> "\\" + escaped;
      default -> String.valueOf(escaped);
    };
  }

  private @Nullable Matcher match(Pattern pattern) {
    Matcher matcher = pattern.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  PropolisException error(int offset, String problem) {
    int from = Math.max(0, offset - SHOWN_AROUND);
    int to = Math.min(source.length(), offset + SHOWN_AROUND);
    String shown =
        (from > 0 ? "..." : "")
            + source.substring(from, to).replaceAll("\\s", " ")
            + (to < source.length() ? "..." : "");
    String where = offset == source.length() ? "at its end" : "at character " + (offset + 1);
    return new PropolisException(
        ErrorCode.INVALID_EXPRESSION,
        "Cannot read the expression ["
            + shown
            + "] "
            + where
            + ": "
            + problem
            + (problem.endsWith(".") || problem.endsWith("?") ? "" : "."));
  }
}
