package dev.propolis.internal.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.propolis.batch.Batch;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.expr.Operand;
import dev.propolis.internal.profile.ProfileState;
import dev.propolis.internal.profile.Totals;
import dev.propolis.result.FieldProfile;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each period holds: the totals of numbers and times, and the values of categories. */
final class Evidence implements Accumulator<Evidence> {
  private final Periods periods;
  private final Map<Field, List<Totals>> totals = new LinkedHashMap<>();
  private final Map<Field, List<ProfileState>> categories = new LinkedHashMap<>();

  private Evidence(Periods periods, List<Field> measurable, List<Field> categorical) {
    this.periods = periods;
    measurable.forEach(field ->
        totals.put(
            field,
            Stream.generate(() -> new Totals(Operand.of(field))).limit(Periods.COUNT).toList()));
    categorical.forEach(field ->
        categories.put(
            field,
            Stream.generate(() -> new ProfileState(List.of(field))).limit(Periods.COUNT).toList()));
  }

  static States.Maker<Evidence> maker(Periods periods, List<Trait> traits) {
    List<Field> measurable = traits.stream().filter(Trait::isMeasurable).map(Trait::field).toList();
    List<Field> categorical =
        traits.stream().filter(Trait::isCategorical).map(Trait::field).toList();
    return () -> new Evidence(periods, measurable, categorical);
  }

  List<Field> fields() {
    return Stream.of(periods.axis(), totals.keySet(), categories.keySet())
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }

  List<Totals> totalsOf(Trait trait) {
    return requireNonNull(totals.get(trait.field()));
  }

  /** The values of each period, as results spell them. */
  List<Set<Object>> valuesOf(Trait trait) {
    return requireNonNull(categories.get(trait.field())).stream()
        .map(state ->
            state.profiles().get(0).histogram().stream()
                .map(FieldProfile.Bucket::value)
                .collect(toSet()))
        .toList();
  }

  private Stream<Accumulator<?>> statesOf(int period) {
    return Stream.concat(
        totals.values().stream().map(states -> states.get(period)),
        categories.values().stream().map(states -> states.get(period)));
  }

  private List<Accumulator<?>> states() {
    return IntStream.range(0, Periods.COUNT).boxed().flatMap(this::statesOf).toList();
  }

  @Override
  public void add(Batch batch) {
    IntUnaryOperator periodOf = periods.ofRows().apply(batch);
    byte[] byRow = new byte[batch.size()];
    for (int row = 0; row < byRow.length; row++) {
      byRow[row] = (byte) periodOf.applyAsInt(row);
    }
    for (byte period = 0; period < Periods.COUNT; period++) {
      Batch rows = batch.where(byRow, period);
      statesOf(period).filter(unused -> rows.size() > 0).forEach(state -> state.add(rows));
    }
  }

  @Override
  public void finish() {
    states().forEach(Accumulator::finish);
  }

  @Override
  public void merge(Evidence later) {
    merge(totals, later.totals);
    merge(categories, later.categories);
  }

  private static <A extends Accumulator<A>> void merge(
      Map<Field, List<A>> ours, Map<Field, List<A>> theirs) {
    ours.forEach((field, states) ->
        IntStream.range(0, Periods.COUNT)
            .forEach(i -> states.get(i).merge(requireNonNull(theirs.get(field)).get(i))));
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    for (Accumulator<?> state : states()) {
      state.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    for (Accumulator<?> state : states()) {
      state.readFrom(in);
    }
  }
}
