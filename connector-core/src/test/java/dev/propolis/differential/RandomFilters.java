package dev.propolis.differential;

import dev.propolis.result.PlainValues;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;

/** Seeded predicates that mean the same in Hive and, but for one operator, in DuckDB. */
final class RandomFilters {
  private static final List<String> COMPARABLE =
      RandomRows.NAMES.stream().filter(name -> !name.equals("bin")).toList();

  private final Random random;

  RandomFilters(long seed) {
    random = new Random(seed);
  }

  static String inDuckDb(String filter) {
    return filter.replace("<=>", "IS NOT DISTINCT FROM");
  }

  String next(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 0 -> "(" + leaf() + ")";
      case 1 -> "NOT " + next(depth - 1);
      case 2 -> "(" + next(depth - 1) + " OR " + next(depth - 1) + ")";
      case 3 -> next(depth - 1) + " OR " + next(depth - 1);
      case 4 -> "NOT (" + next(depth - 1) + " AND " + next(depth - 1) + ")";
      default -> next(depth - 1) + " AND " + next(depth - 1);
    };
  }

  private String leaf() {
    String column =
        random.nextInt(3) == 0
            ? pick("region", "shard")
            : COMPARABLE.get(random.nextInt(COMPARABLE.size()));
    String not = pick(" ", " NOT ");
    String operator = pick(" = ", " <> ", " != ", " < ", " <= ", " > ", " >= ", " <=> ");
    return switch (random.nextInt(9)) {
      case 0 -> column + " IS" + not + "NULL";
      case 1 ->
          column
              + not
              + "IN ("
              + literal(column)
              + ", "
              + literal(column)
              + ", "
              + literal(column)
              + ")";
      case 2 -> column + not + "BETWEEN " + literal(column) + " AND " + literal(column);
      case 3 -> pick("str", "code", "region") + not + "LIKE '" + pattern() + pattern() + "'";
      case 4 -> number() + operator + number();
      case 5 ->
          pick("str#code", "region#str", "single#dbl", "born#seen", "wide#price", "dbl#tiny")
              .replace("#", operator);
      case 6 -> literal(column) + operator + column;
      default -> column + operator + literal(column);
    };
  }

  private String number() {
    return pick("tiny", "small", "whole", "big", "price", "shard", "2.5", "-3");
  }

  private String pattern() {
    return pick("%", "%", "_", "st", "") + RandomRows.text(random, 1) + pick("%", "_", "");
  }

  private String literal(String column) {
    if (random.nextInt(20) == 0) {
      return "NULL";
    }
    Object value = RandomRows.value(column, random);
    Object plain = PlainValues.of(value);
    if (value instanceof LocalDate || value instanceof LocalDateTime) {
      return pick("", value instanceof LocalDate ? "DATE " : "TIMESTAMP ") + "'" + plain + "'";
    }
    return plain instanceof String && !(value instanceof BigDecimal)
        ? "'" + plain + "'"
        : plain.toString();
  }

  private String pick(String... choices) {
    return RandomRows.pick(random, choices);
  }
}
