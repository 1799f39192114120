package dev.propolis.internal.expr;

import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Lexer.Kind;
import dev.propolis.internal.expr.Lexer.Token;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The parser's place in the tokens of an expression. */
final class Tokens {
  /** Words that can be no column without backticks, and what to say of those that are refused. */
  private static final Set<String> RESERVED =
      Set.of(
          "and", "or", "not", "in", "between", "like", "rlike", "regexp", "is", "when", "then",
          "else");

  private static final Map<String, String> REFUSED =
      Map.of(
          "select", "subqueries are not supported",
          "exists", "subqueries are not supported",
          "where", "leave out the word WHERE");

  private final Lexer lexer;
  private final List<Token> tokens;
  private int next;

  Tokens(Lexer lexer) {
    this.lexer = lexer;
    this.tokens = lexer.tokens();
  }

  static boolean isReserved(String word) {
    return RESERVED.contains(word) || REFUSED.containsKey(word);
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(next + ahead, tokens.size() - 1));
  }

  Token take() {
    return tokens.get(next++);
  }

  boolean accept(String wordOrSymbol) {
    boolean found = peek().is(wordOrSymbol);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String wordOrSymbol) {
    if (!accept(wordOrSymbol)) {
      throw expected(wordOrSymbol.toUpperCase(Locale.ROOT));
    }
  }

  PropolisException expected(String what) {
    String problem = "expected " + what;
    return error(
        peek(),
        peek().kind() == Kind.WORD ? REFUSED.getOrDefault(peek().lowerCase(), problem) : problem);
  }

  PropolisException error(Token at, String problem) {
    return lexer.error(at.offset(), problem);
  }
}
