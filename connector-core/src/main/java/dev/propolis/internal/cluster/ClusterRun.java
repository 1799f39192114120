package dev.propolis.internal.cluster;

import dev.propolis.internal.exec.Cluster;
import dev.propolis.internal.exec.PartitionReader;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.exec.Workers;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.source.FileTable;
import dev.propolis.internal.source.Listing;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Partition;
import dev.propolis.internal.source.Permit;
import dev.propolis.internal.source.Portion;
import dev.propolis.internal.source.TableFiles;
import dev.propolis.internal.support.Wire;
import dev.propolis.spi.Accumulator;
import dev.propolis.spi.Runner;
import dev.propolis.type.Field;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The driver's side of the work on one table: plans the tasks, and merges what comes back. */
public final class ClusterRun implements Cluster {
  // So few directories are listed faster than a job is started.
  private static final int MAX_LISTED_HERE = 32;
  // Each partition's state comes back whole, so only so many are read at a time.
  private static final int PARTITIONS_AT_ONCE = 128;

  private final Jobs jobs;
  private final Questions questions;

  public ClusterRun(Runner runner, Workers workers) {
    jobs = new Jobs(runner, workers);
    questions = new Questions(jobs);
  }

  @Override
  public TableFiles list(FileTable table, Filter where) {
    return table.listBy(
        where, partitions -> inEach("List", table, partitions, Listing::of, Listing.class));
  }

  private void verify(FileTable table, List<TableFiles.Part> partitions) {
    List<Listing.Seal> now =
        inEach(
            "List again",
            table,
            partitions.stream().map(part -> part.seal().partition()).toList(),
            (storage, partition) -> Listing.of(storage, partition).seal(),
            Listing.Seal.class);
    IntStream.range(0, now.size()).forEach(i -> partitions.get(i).seal().require(now.get(i)));
  }

  private <T extends Serializable> List<T> inEach(
      String verb,
      FileTable table,
      List<Partition> partitions,
      ListTask.Call<T> call,
      Class<T> type) {
    // On a machine that lacks a local directory, it would pass for one without rows.
    if (partitions.size() <= MAX_LISTED_HERE || partitions.stream().anyMatch(Partition::isLocal)) {
      List<T> results = new ArrayList<>();
      try (Lookahead<T> calls =
          new Lookahead<>(
              partitions.iterator(),
              partition -> call.apply(table.storage(), partition),
              jobs.workers().waiting(),
              MAX_LISTED_HERE)) {
        calls.forEachRemaining(results::add);
      }
      return List.copyOf(results);
    }
    List<byte[]> inputs = new ArrayList<>();
    Lookahead.inBatches(partitions, MAX_LISTED_HERE)
        .forEachRemaining(batch -> inputs.add(Wire.write(batch.toArray(Partition[]::new))));
    ListTask<T> task = new ListTask<>(jobs.loans().permit(table, partitions.stream()), call);
    return jobs.map(verb + " " + table, inputs, task).stream()
        .flatMap(results -> Stream.of(Wire.read(results, Object[].class)).map(type::cast))
        .toList();
  }

  @Override
  public PartitionReader reader(Pass pass) {
    return new PartitionReader() {
      @Override
      public <A extends Accumulator<A>> Reading<A> readTogether(
          List<TableFiles.Part> partitions, List<Field> fields, States<A> states) {
        return read(pass, List.of(partitions), 1, fields, states).get(0);
      }

      @Override
      public <A extends Accumulator<A>> void readEach(
          List<TableFiles.Part> partitions,
          List<Field> fields,
          States<A> states,
          BiConsumer<TableFiles.Part, Reading<A>> finished) {
        Lookahead.inBatches(partitions, PARTITIONS_AT_ONCE)
            .forEachRemaining(some -> {
              int fold = questions.nextFold();
              double share = (double) some.size() / partitions.size();
              List<Reading<A>> readings =
                  read(pass, some.stream().map(List::of).toList(), share, fields, states);
              IntStream.range(0, some.size())
                  .forEach(i -> finished.accept(some.get(i), readings.get(i)));
              questions.forget(fold);
            });
      }
    };
  }

  /** Makes one state of each group of partitions, with all questions about its keys answered. */
  private <A extends Accumulator<A>> List<PartitionReader.Reading<A>> read(
      Pass pass,
      List<List<TableFiles.Part>> groups,
      double share,
      List<Field> fields,
      States<A> states) {
    FileTable table = (FileTable) pass.table();
    table.warnOf(pass.where());
    List<TableFiles.Part> partitions = groups.stream().flatMap(List::stream).toList();
    List<List<Portion>> portions = groups.stream().map(Portion::of).toList();
    int fold = questions.nextFold();
    List<List<byte[]>> inputs = new ArrayList<>();
    for (List<Portion> group : portions) {
      String name = fold + ":" + inputs.size();
      inputs.add(
          group.stream().map(portion -> Wire.write(new ReadTask.Input(name, portion))).toList());
    }
    Permit permit =
        jobs.loans().permit(table, partitions.stream().map(part -> part.seal().partition()));
    ReadTask<A> task = new ReadTask<>(permit, pass.where(), List.copyOf(fields), states.recipe());
    TaskProgress progress =
        new TaskProgress(portions.stream().flatMap(List::stream).toList(), share, pass.listener());
    Runner.Folded folded =
        jobs.fold("Read " + table, inputs, task, ReadTask.merger(states.recipe()), progress);
    // A lost machine's tasks are run again when their keys are needed, and files may change
    // meanwhile.
    Runnable verifyIfRead =
        () -> {
          if (progress.takeHasRead()) {
            verify(table, partitions);
          }
        };
    questions.add(folded, verifyIfRead);
    verifyIfRead.run();

    List<PartitionReader.Reading<A>> readings = new ArrayList<>();
    for (List<byte[]> parts : folded.states()) {
      Yield<A> total = Yield.merge(parts, states.newState());
      table.countBytes(total.bytesRead());
      questions.locate(total.reading().state(), fold, fold + ":" + readings.size());
      readings.add(total.reading());
    }
    questions.settle();
    return readings;
  }

  @Override
  public void close() {
    try (jobs) {
      questions.close();
    }
  }
}
