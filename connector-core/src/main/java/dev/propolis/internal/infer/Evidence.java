package dev.propolis.internal.infer;

import static java.util.stream.Collectors.toSet;

import dev.propolis.batch.Batch;
import dev.propolis.internal.exec.Several;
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
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each period holds: the totals of numbers and times, and the values of categories. */
final class Evidence implements Accumulator<Evidence> {
  private final Periods periods;
  private final List<Field> measurable;
  private final List<Field> categorical;
  // For each period, the totals of the measurable fields and then the profiles of the categorical.
  private final List<Several> states;

  private Evidence(Periods periods, List<Field> measurable, List<Field> categorical) {
    this.periods = periods;
    this.measurable = measurable;
    this.categorical = categorical;
    this.states =
        Stream.generate(() ->
                new Several(
                    Stream.concat(
                        measurable.stream().map(field -> new Totals(Operand.of(field))),
                        categorical.stream().map(field -> new ProfileState(List.of(field))))))
            .limit(Periods.COUNT)
            .toList();
  }

  static States.Maker<Evidence> maker(Periods periods, List<Trait> traits) {
    List<Field> measurable = traits.stream().filter(Trait::isMeasurable).map(Trait::field).toList();
    List<Field> categorical =
        traits.stream().filter(Trait::isCategorical).map(Trait::field).toList();
    return () -> new Evidence(periods, measurable, categorical);
  }

  List<Field> fields() {
    return Stream.of(periods.axis(), measurable, categorical)
        .flatMap(Collection::stream)
        .distinct()
        .toList();
  }

  List<Totals> totalsOf(Trait trait) {
    int index = measurable.indexOf(trait.field());
    return states.stream().map(period -> period.<Totals>get(index)).toList();
  }

  /** The values of each period, as results spell them. */
  List<Set<Object>> valuesOf(Trait trait) {
    int index = measurable.size() + categorical.indexOf(trait.field());
    return states.stream()
        .map(period ->
            period.<ProfileState>get(index).profiles().get(0).histogram().stream()
                .map(FieldProfile.Bucket::value)
                .collect(toSet()))
        .toList();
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
      if (rows.size() > 0) {
        states.get(period).add(rows);
      }
    }
  }

  @Override
  public void finish() {
    states.forEach(Several::finish);
  }

  @Override
  public void merge(Evidence later) {
    IntStream.range(0, Periods.COUNT).forEach(i -> states.get(i).merge(later.states.get(i)));
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    for (Several state : states) {
      state.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    for (Several state : states) {
      state.readFrom(in);
    }
  }
}
