package dev.propolis.internal.expr;

import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits an expression into tokens. As in Hive, both kinds of quotation mark enclose text. */
final class Lexer {
  private static final int MAX_LENGTH = 1_000_000;
  private static final int SHOWN_AROUND = 40;

  private static final Pattern NUMBER =
      Pattern.compile("(?i)(\\d+\\.?\\d*|\\.\\d+)(e[+-]?\\d+)?(bd|[lsyd])?(?![\\p{L}\\w.])");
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
    END
  }

  record Token(Kind kind, String text, int offset) {
    boolean is(String wordOrSymbol) {
      return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
    }
  }

  private final String source;
  private int at;

  Lexer(String source) {
    this.source = source;
  }

  List<Token> tokens() {
    if (source.length() > MAX_LENGTH) {
      throw error(0, "it is longer than " + Wording.count(MAX_LENGTH, "character"));
    }
    int variable = source.indexOf("{{");
    if (variable >= 0 && source.indexOf("}}", variable) > 0) {
      throw error(variable, "variables are not supported; write the value itself");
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
    if (first == '\'' || first == '"') {
      return new Token(Kind.TEXT, quoted(first), start);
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

  private String quoted(char quote) {
    int start = at++;
    StringBuilder text = new StringBuilder();
    while (at < source.length()) {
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
        "Cannot read the expression [" + shown + "] " + where + ": " + problem + ".");
  }
}
