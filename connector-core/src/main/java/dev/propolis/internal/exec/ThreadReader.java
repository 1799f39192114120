package dev.propolis.internal.exec;

import static java.util.Objects.requireNonNull;

import dev.propolis.internal.source.FileSplit;
import dev.propolis.internal.source.Splits;
import dev.propolis.internal.source.TableFiles;
import dev.propolis.spi.Accumulator;
import dev.propolis.type.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Reads partitions on the connection's threads. */
record ThreadReader(Pass pass, TableFiles files) implements PartitionReader {
  @Override
  public <A extends Accumulator<A>> Reading<A> readTogether(
      List<TableFiles.Part> partitions, List<Field> fields, States<A> states) {
    Gathering<A> total = new Gathering<>(states.newState().get());
    try (Splits splits = files.splits(partitions, pass.where(), fields)) {
      pass.forEach(splits, states, total::add);
    }
    partitions.forEach(files::verify);
    return total.reading();
  }

  @Override
  public <A extends Accumulator<A>> void readEach(
      List<TableFiles.Part> partitions,
      List<Field> fields,
      States<A> states,
      BiConsumer<TableFiles.Part, Reading<A>> finished) {
    Deque<TableFiles.Part> open = new ArrayDeque<>(partitions);
    Supplier<Gathering<A>> empty = () -> new Gathering<>(states.newState().get());
    AtomicReference<Gathering<A>> current = new AtomicReference<>(empty.get());
    Runnable finishFirst =
        () -> {
          files.verify(open.element());
          finished.accept(open.remove(), requireNonNull(current.getAndSet(empty.get())).reading());
        };
    try (Splits splits = files.splits(partitions, pass.where(), fields)) {
      pass.forEach(
          splits,
          states,
          part -> {
            FileSplit read = (FileSplit) part.split();
            while (!open.element().holds(read)) {
              finishFirst.run();
            }
            requireNonNull(current.get()).add(part);
            if (open.element().endsWith(read)) {
              finishFirst.run();
            }
          });
    }
    while (!open.isEmpty()) {
      finishFirst.run();
    }
  }
}
