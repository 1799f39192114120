package dev.propolis.internal.expr;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.internal.expr.function.Arguments;
import dev.propolis.internal.expr.function.Types;
import dev.propolis.internal.expr.function.Value;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An expression over aggregates, such as {@code sum(a) / count(*)}, not yet tied to a table. */
public final class Aggregation {
  private static final int SUM_DIGITS = 10;
  private static final int MEAN_PLACES = 4;

  /** As in Hive, a plain stddev or variance is that of the population. */
  static final Map<String, Function> FUNCTIONS =
      Map.ofEntries(
          Map.entry("count", Function.COUNT),
          Map.entry("sum", Function.SUM),
          Map.entry("avg", Function.AVG),
          Map.entry("mean", Function.AVG),
          Map.entry("min", Function.MIN),
          Map.entry("max", Function.MAX),
          Map.entry("stddev", Function.STDDEV_POP),
          Map.entry("stddev_pop", Function.STDDEV_POP),
          Map.entry("stddev_samp", Function.STDDEV_SAMP),
          Map.entry("variance", Function.VAR_POP),
          Map.entry("var_pop", Function.VAR_POP),
          Map.entry("var_samp", Function.VAR_SAMP));

  private final Expr root;

  private Aggregation(Expr root) {
    this.root = root;
  }

  /** What an aggregate works out. */
  public enum Function {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    STDDEV_POP,
    STDDEV_SAMP,
    VAR_POP,
    VAR_SAMP
  }

  /**
   * One aggregate.
   *
   * @param function what it works out
   * @param distinct whether equal values count once, which only a count may ask for
   * @param argument absent only for {@code count(*)}; a number for all but COUNT, MIN and MAX
   * @param type the type of its result
   */
  public record Call(
      Function function, boolean distinct, @Nullable Operand argument, HiveType type) {}

  public static Aggregation parse(String text, Environment environment) {
    return new Aggregation(Parser.parseAggregation(text, environment));
  }

  /** As {@link Filter#bind}. */
  public Bound bind(Schema schema, Consumer<String> oddities) {
    Binder ofRows = new Binder(schema, oddities);
    List<Call> calls = new ArrayList<>();
    Map<Expr.Aggregate, Field> results = new LinkedHashMap<>();
    Operand value =
        new Binder(
                schema,
                oddities,
                aggregate -> {
                  Field result =
                      results.computeIfAbsent(
                          aggregate,
                          unused -> {
                            Call call = call(aggregate, ofRows);
                            calls.add(call);
                            return new Field(String.valueOf(calls.size()), call.type());
                          });
                  return Value.of(result).describedAs("the result of " + aggregate.name());
                })
            .operand(root);
    return new Bound(List.copyOf(calls), List.copyOf(results.values()), value);
  }

  private static Call call(Expr.Aggregate aggregate, Binder binder) {
    Function function = aggregate.function();
    if (aggregate.children().isEmpty()) {
      return new Call(function, false, null, HiveType.BIGINT);
    }
    Expr given = aggregate.children().get(0);
    Operand argument =
        switch (function) {
          case COUNT, MIN, MAX -> binder.operand(given);
          default ->
              Operand.of(new Arguments(aggregate.name(), List.of(binder.value(given))).number(0));
        };
    return new Call(
        function, aggregate.distinct(), argument, resultType(function, argument.type()));
  }

  private static HiveType resultType(Function function, HiveType type) {
    boolean decimal = type.kind() == HiveType.Kind.DECIMAL;
    return switch (function) {
      case COUNT -> HiveType.BIGINT;
      case MIN, MAX -> type;
      case SUM ->
          decimal
              ? Types.capped(type.precision() + SUM_DIGITS, type.scale())
              : type.isInteger() ? HiveType.BIGINT : HiveType.DOUBLE;
      case AVG -> decimal ? withMorePlaces(type) : HiveType.DOUBLE;
      case STDDEV_POP, STDDEV_SAMP, VAR_POP, VAR_SAMP -> HiveType.DOUBLE;
    };
  }

  private static HiveType withMorePlaces(HiveType decimal) {
    int added = Math.min(MEAN_PLACES, HiveType.MAX_PRECISION - decimal.precision());
    return HiveType.decimal(decimal.precision() + added, decimal.scale() + added);
  }

  /** As {@link Filter#toString}. */
  @Override
  public String toString() {
    return Sql.canonical(root);
  }

  /** The aggregates to work out over a table, and how their results give the value. */
  public static final class Bound {
    private final List<Call> calls;
    private final List<Field> fields;
    private final Operand value;

    private Bound(List<Call> calls, List<Field> fields, Operand value) {
      this.calls = calls;
      this.fields = fields;
      this.value = value;
    }

    /** Each different aggregate, once. */
    public List<Call> calls() {
      return calls;
    }

    public HiveType type() {
      return value.type();
    }

    /** The value as {@link Column#get} gives it, from a result for each call that fits its type. */
    public @Nullable Object evaluate(List<@Nullable Object> results) {
      Column[] columns = new Column[fields.size()];
      Arrays.setAll(columns, i -> ConstantColumn.of(fields.get(i).type(), results.get(i), 1));
      return value.evaluate(new Batch.Layout(fields).batch(0, 1, columns)).get(0);
    }
  }
}
