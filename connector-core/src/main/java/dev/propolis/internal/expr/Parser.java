package dev.propolis.internal.expr;

import dev.propolis.convert.HiveText;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Lexer.Kind;
import dev.propolis.internal.expr.Lexer.Token;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Parses a predicate by recursive descent. A word is a keyword only where one can stand, so that
 * columns named {@code date} or {@code day} need no quoting.
 */
final class Parser {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_TERMS = 1_000_000;
  private static final Set<String> RESERVED =
      Set.of("and", "or", "not", "in", "between", "like", "is");
  private static final Map<String, String> REFUSED =
      Map.of(
          "select",
          "subqueries are not supported",
          "exists",
          "subqueries are not supported",
          "case",
          "CASE is not supported",
          "rlike",
          "RLIKE is not supported",
          "regexp",
          "REGEXP is not supported",
          "where",
          "leave out the word WHERE");

  private final Lexer lexer;
  private final List<Token> tokens;
  private int next;
  private int depth;
  private int terms;

  private Parser(String source) {
    lexer = new Lexer(source);
    tokens = lexer.tokens();
  }

  static Expr parse(String source) {
    Parser parser = new Parser(source);
    Expr expression = parser.or();
    parser.countTerms(expression);
    if (parser.peek().kind() != Kind.END) {
      throw parser.expected("AND, OR, a comparison or the end");
    }
    return expression;
  }

  /** BETWEEN and null-safe equality repeat an operand, so nesting them multiplies the work. */
  private void countTerms(Expr expression) {
    if (++terms > MAX_TERMS) {
      throw lexer.error(0, "it has more than " + Wording.count(MAX_TERMS, "term"));
    }
    expression.children().forEach(this::countTerms);
  }

  private Expr or() {
    List<Expr> terms = separated("or", this::and);
    return terms.size() == 1 ? terms.get(0) : new Expr.Or(terms);
  }

  private Expr and() {
    List<Expr> terms = separated("and", this::not);
    return terms.size() == 1 ? terms.get(0) : new Expr.And(terms);
  }

  private Expr not() {
    return accept("not") || accept("!") ? new Expr.Not(nested(this::not)) : is();
  }

  private Expr is() {
    Expr value = comparison();
    if (!accept("is")) {
      return value;
    }
    boolean negated = accept("not");
    if (accept("null") || accept("unknown")) {
      return negatedIf(negated, new Expr.IsNull(value));
    }
    if (peek().is("true") || peek().is("false")) {
      return negatedIf(negated, same(value, operand()));
    }
    if (!accept("distinct")) {
      throw expected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    expect("from");
    return negatedIf(!negated, same(value, operand()));
  }

  private Expr comparison() {
    Expr left = operand();
    if (accept("<=>")) {
      return same(left, operand());
    }
    if (accept("<>") || accept("!=")) {
      return new Expr.Not(new Expr.Compare(Comparison.EQUAL, left, operand()));
    }
    Comparison comparison =
        peek().kind() != Kind.SYMBOL
            ? null
            : switch (peek().text()) {
              case "=", "==" -> Comparison.EQUAL;
              case "<" -> Comparison.LESS;
              case "<=" -> Comparison.LESS_OR_EQUAL;
              case ">" -> Comparison.GREATER;
              case ">=" -> Comparison.GREATER_OR_EQUAL;
              default -> null;
            };
    if (comparison != null) {
      next++;
      return new Expr.Compare(comparison, left, operand());
    }
    boolean negated = accept("not");
    if (accept("in")) {
      expect("(");
      List<Expr> list = separated(",", this::operand);
      expect(")");
      return negatedIf(negated, new Expr.In(left, list));
    }
    if (accept("between")) {
      Expr low = new Expr.Compare(Comparison.GREATER_OR_EQUAL, left, operand());
      expect("and");
      return negatedIf(
          negated,
          new Expr.And(List.of(low, new Expr.Compare(Comparison.LESS_OR_EQUAL, left, operand()))));
    }
    if (accept("like")) {
      if (peek().kind() != Kind.TEXT) {
        throw expected("a pattern in quotes");
      }
      return negatedIf(negated, new Expr.Like(left, take().text()));
    }
    if (negated) {
      throw expected("IN, BETWEEN or LIKE");
    }
    return left;
  }

  /** Null-safe equality, which is never unknown. */
  private static Expr same(Expr left, Expr right) {
    Expr leftIsNull = new Expr.IsNull(left);
    Expr rightIsNull = new Expr.IsNull(right);
    return new Expr.Or(
        List.of(
            new Expr.And(List.of(leftIsNull, rightIsNull)),
            new Expr.And(
                List.of(
                    new Expr.Not(leftIsNull),
                    new Expr.Not(rightIsNull),
                    new Expr.Compare(Comparison.EQUAL, left, right)))));
  }

  private Expr operand() {
    if (accept("(")) {
      Expr inner = nested(this::or);
      expect(")");
      return inner;
    }
    if ((peek().is("-") || peek().is("+")) && tokens.get(next + 1).kind() == Kind.NUMBER) {
      return number(take().text());
    }
    return switch (peek().kind()) {
      case NUMBER -> number("");
      case TEXT -> new Expr.Literal(HiveType.STRING, take().text());
      case QUOTED_NAME -> column(take().text());
      case WORD -> word();
      case SYMBOL, END -> throw expected("a column or a value");
    };
  }

  private Expr word() {
    String word = peek().text().toLowerCase(Locale.ROOT);
    if (RESERVED.contains(word) || REFUSED.containsKey(word)) {
      throw expected("a column or a value");
    }
    Token token = take();
    if (peek().is("(") || word.equals("current_date") || word.equals("current_timestamp")) {
      throw lexer.error(
          token.offset(), "functions, such as " + token.text() + ", are not supported");
    }
    return switch (word) {
      case "true", "false" -> new Expr.Literal(HiveType.BOOLEAN, Boolean.valueOf(word));
      case "null" -> Expr.Literal.NULL;
      case "date", "timestamp" ->
          peek().kind() == Kind.TEXT ? time(HiveType.parse(word)) : column(word);
      default -> column(word);
    };
  }

  private Expr column(String first) {
    StringBuilder path = new StringBuilder(first);
    while (accept(".")) {
      if (peek().kind() != Kind.WORD && peek().kind() != Kind.QUOTED_NAME) {
        throw expected("the name of a member");
      }
      path.append('.').append(take().text());
    }
    return new Expr.ColumnRef(path.toString().toLowerCase(Locale.ROOT));
  }

  private Expr time(HiveType type) {
    Token token = take();
    Object value = HiveText.parse(type, token.text());
    if (value == null) {
      throw lexer.error(
          token.offset(),
          "this is no "
              + type
              + "; write it as in 2026-03-01"
              + (type.equals(HiveType.DATE) ? "" : " 17:30:00"));
    }
    return new Expr.Literal(type, value);
  }

  /** As in Hive, {@code 1.5} is a decimal, while {@code 1e3} and {@code 1.5D} are doubles. */
  private Expr number(String sign) {
    Token token = take();
    String text = token.text().toLowerCase(Locale.ROOT);
    BigDecimal value = HiveText.parseNumber(sign + text.replaceFirst("(bd|[lsyd])$", ""));
    if (value == null) {
      throw lexer.error(token.offset(), "this number is too large");
    }
    return !text.endsWith("bd") && (text.endsWith("d") || text.contains("e"))
        ? new Expr.Literal(HiveType.DOUBLE, value.doubleValue())
        : new Expr.Literal(HiveType.decimal(HiveType.MAX_PRECISION, 0), value);
  }

  private List<Expr> separated(String separator, Supplier<Expr> item) {
    List<Expr> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(separator));
    return items;
  }

  private Expr nested(Supplier<Expr> inner) {
    if (++depth > MAX_DEPTH) {
      throw lexer.error(peek().offset(), "it is nested more than " + MAX_DEPTH + " deep");
    }
    Expr expression = inner.get();
    depth--;
    return expression;
  }

  private static Expr negatedIf(boolean negated, Expr expression) {
    return negated ? new Expr.Not(expression) : expression;
  }

  private Token peek() {
    return tokens.get(next);
  }

  private Token take() {
    return tokens.get(next++);
  }

  private boolean accept(String wordOrSymbol) {
    boolean found = peek().is(wordOrSymbol);
    next += found ? 1 : 0;
    return found;
  }

  private void expect(String wordOrSymbol) {
    if (!accept(wordOrSymbol)) {
      throw expected(wordOrSymbol.toUpperCase(Locale.ROOT));
    }
  }

  private PropolisException expected(String what) {
    Token found = peek();
    String problem = "expected " + what;
    if (found.kind() == Kind.WORD) {
      problem = REFUSED.getOrDefault(found.text().toLowerCase(Locale.ROOT), problem);
    } else if (Stream.of("+", "-", "*", "/", "%", "||").anyMatch(found::is)) {
      problem =
          "the operator "
              + found.text()
              + " is not supported; if this is a date or other text, put it in quotes";
    } else if (found.is("[")) {
      problem = "single elements of arrays and maps cannot be addressed";
    }
    return lexer.error(found.offset(), problem);
  }
}
