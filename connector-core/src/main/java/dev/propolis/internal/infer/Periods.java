package dev.propolis.internal.infer;

import dev.propolis.batch.Batch;
import dev.propolis.batch.ConstantColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.WideColumn;
import dev.propolis.internal.exec.EncodedKey;
import dev.propolis.internal.exec.KeyEncoder;
import dev.propolis.internal.exec.RowKey;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.source.PartitionFilters;
import dev.propolis.internal.source.Table;
import dev.propolis.result.Label;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Deals a table's rows into four periods: by its partition keys of time, or else by a column of
 * times, or else by partition, or else at random. The last period is what is held out.
 *
 * @param axis the fields that tell a row's period
 */
record Periods(List<Field> axis, boolean followTime, OfRows ofRows) implements Serializable {
  static final int COUNT = 4;

  /** The period of each row of a batch. */
  interface OfRows extends Function<Batch, IntUnaryOperator>, Serializable {}

  static Periods of(Table table, List<String> partitions, List<Trait> traits) {
    List<Field> keys = table.partitionKeys();
    List<Field> timeKeys =
        keys.stream()
            .filter(key ->
                Trait.isNamedForTime(key)
                    || traits.stream()
                        .anyMatch(trait ->
                            trait.field().equals(key) && trait.profile().label() == Label.DATE))
            .toList();
    // Of several columns of times, the one that spans the least is most likely when a row was made.
    Optional<Trait> time =
        traits.stream()
            .filter(trait ->
                trait.type().isTemporal()
                    && trait.isComplete()
                    && trait.distinct() >= COUNT
                    && trait.showsValues())
            .min(Comparator.comparingDouble(trait -> trait.max() - trait.min()));
    return byKeys(timeKeys, true, keys, partitions)
        .or(() -> time.map(Periods::byTime))
        .or(() -> byKeys(keys, false, keys, partitions))
        .orElseGet(() ->
            new Periods(
                List.of(),
                false,
                batch ->
                    row ->
                        (int) ((batch.position(row) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - 2))));
  }

  /** Absent if the chosen keys have too few values. */
  private static Optional<Periods> byKeys(
      List<Field> chosen, boolean followTime, List<Field> keys, List<String> partitions) {
    if (chosen.isEmpty()) {
      return Optional.empty();
    }
    Map<EncodedKey, Integer> ranks = new HashMap<>();
    List<List<@Nullable Object>> values =
        partitions.stream().map(name -> PartitionFilters.values(keys, name)).toList();
    List<FlatColumn> columns =
        chosen.stream()
            .map(key ->
                FlatColumn.of(
                    key.type(),
                    values.stream()
                        .<@Nullable Object>map(row -> row.get(keys.indexOf(key)))
                        .toList()))
            .toList();
    KeyEncoder encoder = new KeyEncoder(columns);
    PartitionFilters.order(columns)
        .forEach(row -> ranks.putIfAbsent(encoder.copyOf(row), ranks.size()));
    return Optional.of(new Periods(chosen, followTime, batch -> byRank(batch, chosen, ranks)))
        .filter(unused -> ranks.size() >= COUNT);
  }

  private static IntUnaryOperator byRank(
      Batch batch, List<Field> keys, Map<EncodedKey, Integer> ranks) {
    KeyEncoder encoder = RowKey.of(keys).encoder(batch);
    IntUnaryOperator period =
        row -> ranks.getOrDefault(encoder.copyOf(row), ranks.size() - 1) * COUNT / ranks.size();
    if (batch.size() > 0 && batch.column(keys.get(0)) instanceof ConstantColumn) {
      int only = period.applyAsInt(0);
      return row -> only;
    }
    return period;
  }

  private static Periods byTime(Trait time) {
    double[] ends =
        Stream.of(time.profile().q1(), time.profile().median(), time.profile().q3())
            .mapToDouble(time::position)
            .toArray();
    Field field = time.field();
    return new Periods(
        List.of(field),
        true,
        batch -> {
          Operand seconds = Operand.of(field).castTo(HiveType.TIMESTAMP);
          long[] values = ((WideColumn) seconds.evaluate(batch).flatten()).highs();
          return row -> (int) Arrays.stream(ends).filter(end -> (double) values[row] > end).count();
        });
  }
}
