package dev.propolis.internal.expr.function;

import dev.propolis.batch.Columns;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions whose result is, in each row, one of their arguments. All of those are evaluated. */
final class ChoiceFunctions {
  private ChoiceFunctions() {}

  static void addTo(Functions table) {
    table.add(Functions.CASE, 3, Functions.MANY, ChoiceFunctions::firstTrue);
    table.add("if", 3, 3, ChoiceFunctions::firstTrue);
    table.add("coalesce", 1, Functions.MANY, a -> firstPresent(a, narrowed(a.values())));
    table.add("nvl", 2, 2, a -> firstPresent(a, a.values()));
    table.add("greatest", 2, Functions.MANY, a -> extreme(a, 1));
    table.add("least", 2, Functions.MANY, a -> extreme(a, -1));
  }

  private interface Chooser {
    int choose(List<FlatColumn> columns, int row);
  }

  /** The chooser sees the candidates, followed by the other inputs. */
  private static Value choice(List<Value> candidates, List<Value> others, Chooser chooser) {
    return Value.combined(
        candidates.get(0).type(),
        Stream.concat(candidates.stream(), others.stream()).toList(),
        columns -> {
          int size = columns.get(0).size();
          int[] rows = new int[size];
          Arrays.setAll(rows, row -> chooser.choose(columns, row) * size + row);
          return Columns.concat(List.copyOf(columns.subList(0, candidates.size())))
              .flatten()
              .select(rows, size);
        });
  }

  /**
   * Hive gives constant integers only their own digits here, but not in nvl, greatest and least.
   */
  private static List<Value> narrowed(List<Value> values) {
    return values.stream().anyMatch(value -> value.type().kind() == HiveType.Kind.DECIMAL)
        ? values.stream().map(value -> value.castTo(Types.besideDecimal(value))).toList()
        : values;
  }

  /** Pairs of a condition and its result, and then the result if none holds. */
  private static Value firstTrue(Arguments arguments) {
    int pairs = arguments.size() / 2;
    List<Value> conditions =
        IntStream.range(0, pairs).mapToObj(i -> arguments.flag(2 * i)).toList();
    List<Value> results =
        IntStream.rangeClosed(0, pairs)
            .mapToObj(i -> arguments.get(Math.min(2 * i + 1, 2 * pairs)))
            .toList();
    return choice(
        arguments.unified(narrowed(results), Types::either),
        conditions,
        (columns, row) -> {
          for (int i = 0; i < pairs; i++) {
            LongColumn condition = (LongColumn) columns.get(pairs + 1 + i);
            if (!condition.isNull(row) && condition.values()[row] != 0) {
              return i;
            }
          }
          return pairs;
        });
  }

  private static Value firstPresent(Arguments arguments, List<Value> values) {
    return choice(
        arguments.unified(values, Types::either),
        List.of(),
        (columns, row) -> {
          int chosen = 0;
          while (chosen < columns.size() - 1 && columns.get(chosen).isNull(row)) {
            chosen++;
          }
          return chosen;
        });
  }

  /** NULL if any argument is. */
  private static Value extreme(Arguments arguments, int sign) {
    return choice(
        arguments.unified(arguments.values(), Types::compared),
        List.of(),
        (columns, row) -> {
          int best = 0;
          for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).isNull(row)) {
              return i;
            }
            if (Integer.signum(columns.get(i).compare(row, columns.get(best), row)) == sign) {
              best = i;
            }
          }
          return best;
        });
  }
}
