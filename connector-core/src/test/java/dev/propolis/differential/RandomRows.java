package dev.propolis.differential;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Seeded rows of every primitive type, rich in edge values, and in table order. */
final class RandomRows {
  static final String COLUMNS =
      "id int, flag boolean, tiny tinyint, small smallint, whole int, big bigint, single float,"
          + " dbl double, price decimal(9,2), wide decimal(38,6), str string, code varchar(8),"
          + " fixed char(5), bin binary, born date, seen timestamp, nothing_yet int";
  static final String PARTITION_KEYS = "region string, shard int";
  static final List<String> NAMES =
      Stream.of((COLUMNS + ", " + PARTITION_KEYS).split(", "))
          .map(column -> column.substring(0, column.indexOf(' ')))
          .toList();

  private static final BigDecimal WIDEST = new BigDecimal("9".repeat(32) + ".999999");
  private static final List<String> LETTERS =
      List.of("a", "b", "B", "7", " ", "é", "ı", "語", "\uFFFD", "😀");

  private RandomRows() {}

  /** Rows for 36 partitions, few enough that every profile figure is exact. */
  static List<Object[]> generate(long seed) {
    Random random = new Random(seed);
    List<Object[]> rows = new ArrayList<>();
    for (String region : Arrays.asList(null, "east", "north", "west")) {
      for (int shard = 1; shard <= 9; shard++) {
        for (int left = 60 + random.nextInt(50); left > 0; left--) {
          Object[] row = new Object[NAMES.size()];
          row[0] = rows.size();
          for (int i = 1; i < NAMES.indexOf("nothing_yet"); i++) {
            row[i] = random.nextInt(10) == 0 ? null : value(NAMES.get(i), random);
          }
          row[row.length - 2] = region;
          row[row.length - 1] = shard;
          rows.add(row);
        }
      }
    }
    return rows;
  }

  /** A copy in which some rows are lost, some doubled and some changed in one value. */
  static List<Object[]> altered(List<Object[]> rows, long seed) {
    Random random = new Random(seed);
    List<Object[]> copy = new ArrayList<>();
    for (Object[] original : rows) {
      Object[] row = original.clone();
      switch (random.nextInt(40)) {
        case 0 -> {
          continue;
        }
        case 1 -> copy.add(row);
        case 2 -> change(row, "id", id -> (int) id + 100_000);
        case 3 -> change(row, "code", code -> null);
        case 4 -> change(row, "dbl", number -> value("dbl", random));
        case 5 -> change(row, "str", text -> " " + text.toString().replace(" ", " \t"));
        case 6 -> change(row, "str", text -> text + "x");
        case 7, 8 ->
            change(
                row,
                "price",
                price ->
                    ((BigDecimal) price).add(BigDecimal.valueOf(pick(random, -250, 250, 251), 3)));
        case 9, 10 ->
            change(
                row,
                "seen",
                time ->
                    ((LocalDateTime) time)
                        .plusNanos(pick(random, -1_000_000, 1_000_000, 1_001_000)));
        default -> {}
      }
      copy.add(row);
    }
    return copy;
  }

  private static void change(Object[] row, String column, UnaryOperator<Object> change) {
    int index = NAMES.indexOf(column);
    row[index] = row[index] == null ? null : change.apply(row[index]);
  }

  /** A value such as the column holds. */
  static Object value(String column, Random random) {
    boolean edge = random.nextInt(8) == 0;
    int near = random.nextInt(41) - 20;
    return switch (column) {
      case "id", "nothing_yet" -> random.nextInt(3000);
      case "flag" -> random.nextBoolean();
      case "tiny" -> edge ? pick(random, -128, 127) : near;
      case "small" -> edge ? pick(random, -32768, 32767) : near * 3;
      case "whole" ->
          edge ? pick(random, Integer.MIN_VALUE, Integer.MAX_VALUE) : random.nextInt(4000) - 500;
      case "big" ->
          edge
              ? pick(random, Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE - 1, random.nextLong())
              : near;
      case "single", "dbl" ->
          edge
              ? pick(
                  random, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0, -0.0)
              : column.equals("dbl") && random.nextBoolean()
                  ? Math.rint(random.nextGaussian() * 1e6) / 64
                  : near / 4.0;
      case "price" ->
          BigDecimal.valueOf(edge ? pick(random, -999_999_999, 999_999_999) : near * 25L, 2);
      case "wide" ->
          edge
              ? pick(
                  random, WIDEST, WIDEST.negate(), new BigDecimal(new BigInteger(120, random), 6))
              : BigDecimal.valueOf(near * 250_000L, 6);
      case "str" -> text(random, edge ? 20 : 3);
      case "code" -> text(random, edge ? 8 : 2);
      case "fixed" -> text(random, edge ? 5 : 2).stripTrailing();
      case "bin" ->
          Arrays.copyOf(
              new byte[] {(byte) (near * 6), (byte) random.nextInt(2)}, random.nextInt(4));
      case "born" ->
          edge
              ? pick(random, LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31))
              : LocalDate.ofEpochDay(near);
      case "seen" ->
          LocalDateTime.of(edge ? 1931 : 2026, 3, 1, 0, 0)
              .plusHours(near)
              .plusNanos(pick(random, 0, 1000, 999_999_000));
      case "region" -> pick(random, "east", "north", "west", "south");
      case "shard" -> random.nextInt(11);
      default -> throw new IllegalArgumentException(column);
    };
  }

  static String text(Random random, int longest) {
    return random
        .ints(random.nextInt(longest + 1), 0, LETTERS.size())
        .mapToObj(LETTERS::get)
        .collect(joining());
  }

  @SafeVarargs
  static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
