package dev.propolis.internal.exec;

import dev.propolis.batch.Batch;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Several states over the same rows. */
public final class Several implements Accumulator<Several>, HoldsKeys {
  private final List<Accumulator<?>> states = new ArrayList<>();

  public Several(Stream<? extends Accumulator<?>> states) {
    states.forEachOrdered(this.states::add);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller put it there.
  public <A extends Accumulator<A>> A get(int index) {
    return (A) states.get(index);
  }

  @Override
  public void add(Batch batch) {
    states.forEach(state -> state.add(batch));
  }

  @Override
  public void finish() {
    states.forEach(Accumulator::finish);
  }

  @Override
  public void merge(Several later) {
    IntStream.range(0, states.size()).forEach(i -> merge(i, later));
  }

  private <A extends Accumulator<A>> void merge(int index, Several later) {
    this.<A>get(index).merge(later.get(index));
  }

  @Override
  public void visitKeys(String name, Visitor visitor) {
    for (int i = 0; i < states.size(); i++) {
      HoldsKeys.visit(states.get(i), name + "/" + i, visitor);
    }
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    for (Accumulator<?> state : states) {
      state.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    for (Accumulator<?> state : states) {
      state.readFrom(in);
    }
  }
}
