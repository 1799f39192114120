package dev.propolis.internal.cluster;

import dev.propolis.internal.exec.Gathering;
import dev.propolis.internal.exec.HoldsKeys;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Recipe;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.Permit;
import dev.propolis.internal.source.Portion;
import dev.propolis.internal.source.Splits;
import dev.propolis.internal.source.Table;
import dev.propolis.internal.support.Wire;
import dev.propolis.spi.Accumulator;
import dev.propolis.spi.Runner;
import dev.propolis.storage.Storage;
import dev.propolis.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Reads one portion of a table into a state, and ships the state's keys. */
record ReadTask<A extends Accumulator<A>>(
    Permit permit, Filter where, List<Field> fields, Recipe<A> recipe) implements Runner.Task {

  /** The name is that of the state which this portion's is merged into. */
  record Input(String name, Portion portion) implements Serializable {}

  static <A extends Accumulator<A>> Runner.Merger merger(Recipe<A> recipe) {
    return (states, machine) ->
        TaskOutput.stateOf(
            machine, output -> Yield.merge(states, recipe.follow(output.workshop())).toBytes());
  }

  @Override
  public Runner.Output run(byte[] input, Runner.Machine machine) {
    return TaskOutput.of(machine, output -> read(Wire.read(input, Input.class), output).toBytes());
  }

  private Yield<A> read(Input input, TaskOutput output) throws IOException {
    Workers workers = output.workshop().workers();
    States<A> states = new States<>(recipe.follow(output.workshop()), recipe, 0);
    Gathering<A> total = new Gathering<>(states.newState().get());
    LongAdder rowsRead = new LongAdder();
    try (Storage storage = permit.openStorage()) {
      Table table = permit.table(input.portion(), storage, workers.waiting(), workers.fetching());
      try (Splits splits = table.splits(where, Filter.NONE, fields)) {
        new Pass(table, where, workers, null, rowsRead::add).forEach(splits, states, total::add);
      }
      output.countRows(rowsRead.sum());
      HoldsKeys.visit(
          total.reading().state(), input.name(), (name, keys) -> output.ship(name, keys.ship()));
      return new Yield<>(total.reading(), table.bytesRead());
    }
  }
}
