package dev.propolis.internal.expr;

import static java.util.Objects.requireNonNull;

import dev.propolis.convert.HiveText;
import dev.propolis.internal.expr.Lexer.Kind;
import dev.propolis.internal.expr.Lexer.Token;
import dev.propolis.internal.expr.function.Functions;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.HiveType;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Parses an expression by recursive descent. A word is a keyword only where one can stand, so that
 * columns named {@code date} or {@code day} need no quoting.
 */
final class Parser {
  // Twice this can overflow a stack of 1 MB, depending on what the JIT has compiled.
  private static final int MAX_DEPTH = 100;
  private static final List<ChronoUnit> UNITS =
      List.of(
          ChronoUnit.YEARS,
          ChronoUnit.MONTHS,
          ChronoUnit.DAYS,
          ChronoUnit.HOURS,
          ChronoUnit.MINUTES,
          ChronoUnit.SECONDS);

  /** The functions that are shorthand for something else, with how many arguments they take. */
  private static final Map<String, Integer> SHORTHANDS =
      Map.of("isnull", 1, "isnotnull", 1, "nullif", 2, "current_date", 0, "current_timestamp", 0);

  private enum Place {
    ROW,
    AROUND_AGGREGATES,
    IN_AGGREGATE
  }

  private final Tokens tokens;
  private final LocalDateTime now;
  private final Folding folding;
  private Place place;
  private int depth;

  private Parser(String source, Environment environment, boolean tolerant, Place place) {
    this.tokens = new Tokens(new Lexer(source, environment, tolerant));
    this.folding = new Folding(tokens);
    this.now = environment.now();
    this.place = place;
  }

  static Expr parse(String source, Environment environment) {
    return new Parser(source, environment, false, Place.ROW).whole();
  }

  static Expr parseAggregation(String source, Environment environment) {
    return new Parser(source, environment, false, Place.AROUND_AGGREGATES).whole();
  }

  static void checkSyntax(String source, Environment environment) {
    new Parser(source, environment, true, Place.ROW).whole();
  }

  private Expr whole() {
    Token first = tokens.peek();
    Expr expression = or();
    boolean constant = folding.isConstant(expression);
    if (tokens.peek().kind() != Kind.END) {
      throw tokens.expected("AND, OR, a comparison or the end");
    }
    if (constant && place == Place.AROUND_AGGREGATES) {
      throw tokens.error(first, "it has no aggregate, such as count(*) or sum(x)");
    }
    return expression;
  }

  private Expr call(String function, Expr... arguments) {
    return folding.fold(new Expr.Call(function, List.of(arguments)));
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
    return tokens.accept("not") || tokens.accept("!") ? new Expr.Not(nested(this::not)) : is();
  }

  private Expr is() {
    Expr value = comparison();
    if (!tokens.accept("is")) {
      return value;
    }
    boolean negated = tokens.accept("not");
    if (tokens.accept("null") || tokens.accept("unknown")) {
      return negatedIf(negated, new Expr.IsNull(value));
    }
    if (tokens.peek().is("true") || tokens.peek().is("false")) {
      return negatedIf(negated, same(value, primary()));
    }
    if (!tokens.accept("distinct")) {
      throw tokens.expected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    tokens.expect("from");
    return negatedIf(!negated, same(value, operand()));
  }

  private Expr comparison() {
    Expr left = operand();
    if (tokens.accept("<=>")) {
      return same(left, operand());
    }
    if (tokens.accept("<>") || tokens.accept("!=")) {
      return new Expr.Not(equal(left, operand()));
    }
    if (tokens.accept("==")) {
      return equal(left, operand());
    }
    for (Comparison comparison : Comparison.values()) {
      if (tokens.accept(comparison.symbol)) {
        return new Expr.Compare(comparison, left, operand());
      }
    }
    boolean negated = tokens.accept("not");
    if (tokens.accept("in")) {
      tokens.expect("(");
      List<Expr> list = separated(",", this::operand);
      tokens.expect(")");
      return negatedIf(negated, new Expr.In(left, list));
    }
    if (tokens.accept("between")) {
      Expr low = new Expr.Compare(Comparison.GREATER_OR_EQUAL, left, operand());
      tokens.expect("and");
      return negatedIf(
          negated,
          new Expr.And(List.of(low, new Expr.Compare(Comparison.LESS_OR_EQUAL, left, operand()))));
    }
    if (tokens.accept("like")) {
      return negatedIf(negated, new Expr.Like(left, operand()));
    }
    if (tokens.accept("rlike") || tokens.accept("regexp")) {
      return negatedIf(negated, call(Functions.RLIKE, left, operand()));
    }
    if (negated) {
      throw tokens.expected("IN, BETWEEN, LIKE or RLIKE");
    }
    return left;
  }

  private static Expr equal(Expr left, Expr right) {
    return new Expr.Compare(Comparison.EQUAL, left, right);
  }

  /** Null-safe equality, which is never unknown. */
  private static Expr same(Expr left, Expr right) {
    Expr leftIsNull = new Expr.IsNull(left);
    Expr rightIsNull = new Expr.IsNull(right);
    return new Expr.Or(
        List.of(
            new Expr.And(List.of(leftIsNull, rightIsNull)),
            new Expr.And(
                List.of(new Expr.Not(leftIsNull), new Expr.Not(rightIsNull), equal(left, right)))));
  }

  private Expr operand() {
    List<Expr> parts = separated("||", this::sum);
    return parts.size() == 1 ? parts.get(0) : folding.fold(new Expr.Call("concat", parts));
  }

  private Expr sum() {
    Expr left = atInterval() ? shift("+", this::afterInterval) : product();
    while (tokens.peek().is("+") || tokens.peek().is("-")) {
      String sign = tokens.take().text();
      Expr before = left;
      left = atInterval() ? shift(sign, () -> before) : call(sign, left, product());
    }
    return left;
  }

  private Expr afterInterval() {
    if (!tokens.accept("+")) {
      throw tokens.expected(
          "+, as an interval is only added to or subtracted from a date or timestamp");
    }
    return product();
  }

  private boolean atInterval() {
    Token after = tokens.peek(1);
    return tokens.peek().is("interval")
        && (after.is("(") || after.kind() == Kind.NUMBER || after.isText());
  }

  private Expr shift(String sign, Supplier<Expr> time) {
    tokens.expect("interval");
    Token first = tokens.peek();
    Expr amount = primary();
    if (amount instanceof Expr.Literal literal && literal.value() instanceof String text) {
      amount = text.matches("[+-]?\\d+") ? Literals.number(text) : null;
      if (amount == null) {
        throw tokens.error(first, "an interval is a whole number of one unit");
      }
    }
    for (ChronoUnit unit : UNITS) {
      if (tokens.accept(unit.name()) || tokens.accept(Expr.Shift.singular(unit))) {
        return folding.fold(new Expr.Shift(time.get(), sign, amount, unit));
      }
    }
    throw tokens.expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
  }

  private Expr product() {
    Expr left = signed();
    while (Stream.of("*", "/", "%", "div").anyMatch(tokens.peek()::is)) {
      Token operator = tokens.take();
      left = call(operator.is("div") ? Functions.DIV : operator.text(), left, signed());
    }
    return left;
  }

  private Expr signed() {
    if (tokens.accept("+")) {
      return nested(this::signed);
    }
    if (tokens.accept("-")) {
      boolean digits =
          tokens.peek().kind() == Kind.NUMBER && !tokens.peek().text().matches("[+-].*");
      return digits ? number("-") : call(Functions.NEGATE, nested(this::signed));
    }
    Expr value = primary();
    while (tokens.peek().is("[") || tokens.peek().is(".")) {
      if (tokens.take().is("[")) {
        value = call(Functions.ELEMENT, value, nested(this::or));
        tokens.expect("]");
      } else {
        value = folding.fold(new Expr.Member(value, memberName()));
      }
    }
    return value;
  }

  private Expr primary() {
    if (tokens.accept("(")) {
      Expr inner = nested(this::or);
      tokens.expect(")");
      return inner;
    }
    return switch (tokens.peek().kind()) {
      case NUMBER -> number("");
      case TEXT -> new Expr.Literal(HiveType.STRING, tokens.take().text());
      case UNBOUND -> unbound();
      case QUOTED_NAME -> column(tokens.take());
      case WORD -> word();
      case SYMBOL, END -> throw tokens.expected("a column or a value");
    };
  }

  private Expr unbound() {
    tokens.take();
    return Expr.Literal.NULL;
  }

  private Expr word() {
    String word = tokens.peek().lowerCase();
    if (Tokens.isReserved(word)) {
      throw tokens.expected("a column or a value");
    }
    Token token = tokens.take();
    if (word.equals("case")) {
      return nested(this::choice);
    }
    if (tokens.accept("(")) {
      Expr call =
          nested(() ->
              word.equals("cast")
                  ? cast()
                  : Aggregation.FUNCTIONS.containsKey(word) ? aggregate(token) : function(token));
      tokens.expect(")");
      return call;
    }
    return switch (word) {
      case "true", "false" -> new Expr.Literal(HiveType.BOOLEAN, Boolean.valueOf(word));
      case "null" -> Expr.Literal.NULL;
      case "current_date", "current_timestamp" -> resolved(word, List.of());
      case "date", "timestamp" ->
          tokens.peek().isText() ? time(HiveType.parse(word)) : column(token);
      default -> column(token);
    };
  }

  private Expr function(Token token) {
    String name = token.lowerCase();
    Functions.Definition definition = Functions.find(name).orElse(null);
    if (definition == null && !SHORTHANDS.containsKey(name)) {
      List<String> known =
          Stream.of(Functions.names(), SHORTHANDS.keySet(), Aggregation.FUNCTIONS.keySet())
              .flatMap(Collection::stream)
              .toList();
      throw tokens.error(
          token, "there is no function " + name + "." + Wording.suggestion(name, known));
    }
    List<Expr> arguments = tokens.peek().is(")") ? List.of() : separated(",", this::or);
    if (arguments.isEmpty() && name.equals("unix_timestamp")) {
      arguments = List.of(resolved("current_timestamp", List.of()));
    }
    int least = definition == null ? SHORTHANDS.getOrDefault(name, 0) : definition.least();
    int most = definition == null ? least : definition.most();
    if (arguments.size() < least || arguments.size() > most) {
      String wanted =
          most == Integer.MAX_VALUE
              ? "at least " + Wording.count(least, "argument")
              : (least == most ? "" : least + " or ") + Wording.count(most, "argument");
      throw tokens.error(token, name + " takes " + wanted + ", not " + arguments.size());
    }
    return resolved(name, arguments);
  }

  private Expr resolved(String name, List<Expr> arguments) {
    return switch (name) {
      case "current_date" -> new Expr.Literal(HiveType.DATE, now.toLocalDate());
      case "current_timestamp" -> new Expr.Literal(HiveType.TIMESTAMP, now);
      case "isnull", "isnotnull" ->
          negatedIf(name.equals("isnotnull"), new Expr.IsNull(arguments.get(0)));
      case "nullif" ->
          call(
              "if", equal(arguments.get(0), arguments.get(1)), Expr.Literal.NULL, arguments.get(0));
      default -> folding.fold(new Expr.Call(name, arguments));
    };
  }

  private Expr aggregate(Token token) {
    if (place != Place.AROUND_AGGREGATES) {
      throw tokens.error(
          token,
          token.lowerCase()
              + " is an aggregate, and cannot be used "
              + (place == Place.ROW ? "on a single row" : "inside another"));
    }
    Aggregation.Function function = requireNonNull(Aggregation.FUNCTIONS.get(token.lowerCase()));
    boolean counts = function == Aggregation.Function.COUNT;
    if (counts && tokens.accept("*")) {
      return new Expr.Aggregate(function, false, List.of());
    }
    boolean distinct = tokens.accept("distinct");
    if (distinct && !counts) {
      throw tokens.error(token, "only count takes DISTINCT");
    }
    place = Place.IN_AGGREGATE;
    Expr argument = or();
    place = Place.AROUND_AGGREGATES;
    return new Expr.Aggregate(function, distinct, List.of(argument));
  }

  private Expr choice() {
    Expr subject = tokens.peek().is("when") ? null : or();
    List<Expr> parts = new ArrayList<>();
    tokens.expect("when");
    do {
      parts.add(subject == null ? or() : equal(subject, or()));
      tokens.expect("then");
      parts.add(or());
    } while (tokens.accept("when"));
    parts.add(tokens.accept("else") ? or() : Expr.Literal.NULL);
    tokens.expect("end");
    return folding.fold(new Expr.Call(Functions.CASE, parts));
  }

  private Expr cast() {
    Expr value = or();
    tokens.expect("as");
    Token first = tokens.peek();
    if (first.kind() != Kind.WORD) {
      throw tokens.expected("a type");
    }
    StringBuilder spelling =
        new StringBuilder(tokens.take().is("integer") ? "int" : first.lowerCase());
    if (tokens.accept("(")) {
      do {
        if (tokens.peek().kind() != Kind.NUMBER) {
          throw tokens.expected("a number");
        }
        spelling.append(spelling.indexOf("(") < 0 ? '(' : ',').append(tokens.take().text());
      } while (tokens.accept(","));
      tokens.expect(")");
      spelling.append(')');
    }
    HiveType type = HiveType.parse(spelling.toString());
    if (!type.isScalar()) {
      throw tokens.error(
          first,
          "cannot cast to "
              + spelling
              + "; name a plain type, such as int, decimal(10,2) or string");
    }
    return folding.fold(new Expr.Cast(value, type));
  }

  private Expr column(Token first) {
    if (place == Place.AROUND_AGGREGATES) {
      throw tokens.error(
          first, "a column must be inside an aggregate, as in max(" + first.text() + ")");
    }
    StringBuilder path = new StringBuilder(first.lowerCase());
    while (tokens.accept(".")) {
      path.append('.').append(memberName());
    }
    return new Expr.ColumnRef(path.toString());
  }

  private String memberName() {
    if (tokens.peek().kind() != Kind.WORD && tokens.peek().kind() != Kind.QUOTED_NAME) {
      throw tokens.expected("the name of a member");
    }
    return tokens.take().lowerCase();
  }

  private Expr time(HiveType type) {
    Token token = tokens.take();
    Object value = HiveText.parse(type, token.text());
    if (value == null && token.kind() != Kind.UNBOUND) {
      throw tokens.error(
          token,
          "this is no "
              + type
              + "; write it as in 2026-03-01"
              + (type.equals(HiveType.DATE) ? "" : " 17:30:00"));
    }
    return new Expr.Literal(type, value);
  }

  private Expr number(String sign) {
    Token token = tokens.take();
    Expr number = Literals.number(sign + token.text());
    if (number == null) {
      throw tokens.error(token, "this number is too large");
    }
    return number;
  }

  private List<Expr> separated(String separator, Supplier<Expr> item) {
    List<Expr> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (tokens.accept(separator));
    return items;
  }

  private Expr nested(Supplier<Expr> inner) {
    if (++depth > MAX_DEPTH) {
      throw tokens.error(tokens.peek(), "it is nested more than " + MAX_DEPTH + " deep");
    }
    Expr expression = inner.get();
    depth--;
    return expression;
  }

  private static Expr negatedIf(boolean negated, Expr expression) {
    return negated ? new Expr.Not(expression) : expression;
  }
}
