package dev.propolis.internal.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.propolis.internal.exec.PartitionReader;
import dev.propolis.internal.exec.Pass;
import dev.propolis.internal.exec.Several;
import dev.propolis.internal.exec.States;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.privacy.Masking;
import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.TableFiles;
import dev.propolis.internal.support.Blobs;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.spi.Accumulator;
import dev.propolis.store.Store;
import dev.propolis.store.TableKey;
import dev.propolis.type.Field;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/**
 * Works metrics out for a table, reading only the partitions for which no current state is stored.
 * Each is saved as soon as it is finished, and the table's figures are always merged from what was
 * saved.
 */
public final class Increments {
  /** Where states of the whole table are kept. No partition has this name. */
  private static final String WHOLE_TABLE = "/";

  private final Pass pass;
  private final Masking masking;
  private final TableFiles files;
  private final PartitionReader reader;
  private final StoredStates states;
  private final String common;
  private final boolean refreshes;
  private final RowMetric rows = new RowMetric();
  private final List<Metric<?>> pending = new ArrayList<>();
  private final Set<String> partitionsRead = new HashSet<>();

  /**
   * Lists the partitions that the pass's filter leaves.
   *
   * @param settings whatever else every state depends on
   * @param refreshes whether to make every state anew
   */
  public Increments(
      Pass pass, Masking masking, Store store, TableKey key, String settings, boolean refreshes) {
    this.pass = pass;
    this.masking = masking;
    this.files = pass.list(pass.where());
    this.reader = pass.readerOf(files);
    this.states = new StoredStates(store, key);
    this.common = settings;
    this.refreshes = refreshes;
  }

  public TableFiles files() {
    return files;
  }

  /** The partitions in which a filter could be true. */
  public Set<String> partitionsOf(Filter filter) {
    return files.matching(filter);
  }

  public void add(Metric<?> metric) {
    pending.add(metric);
  }

  /**
   * Asks for the number of rows in some partitions, which is known once the metrics are complete.
   */
  public LongSupplier countRows(Set<String> partitions) {
    rows.wanted.addAll(partitions);
    return () ->
        partitions.stream()
            .mapToLong(partition -> requireNonNull(rows.counts.get(partition)))
            .sum();
  }

  /** Brings the metrics that were added up to date, and merges each. */
  public void complete() {
    if (pending.isEmpty() && rows.counts.keySet().containsAll(rows.wanted)) {
      return;
    }
    List<List<Metric<?>>> passes = new ArrayList<>(List.of(new ArrayList<>(List.of(rows))));
    for (Metric<?> metric : pending) {
      boolean isCrowded = metric.isLarge() && passes.get(0).stream().anyMatch(Metric::isLarge);
      if (isCrowded) {
        passes.add(List.of(metric));
      } else {
        passes.get(0).add(metric);
      }
    }
    pending.clear();
    for (List<Metric<?>> metrics : passes) {
      update(metrics);
      merge(metrics);
    }
  }

  private String nameOf(Metric<?> metric, TableFiles.Part partition) {
    return StoredStates.name(metric.kind(), common + partition.version(), metric.signature());
  }

  private void update(List<Metric<?>> metrics) {
    Map<List<Metric<?>>, List<TableFiles.Part>> byNeed = new LinkedHashMap<>();
    for (TableFiles.Part partition : files.parts()) {
      List<Metric<?>> needed =
          metrics.stream()
              .filter(metric ->
                  metric.covers(partition.name())
                      && (!states.claim(partition.name(), nameOf(metric, partition)) || refreshes))
              .toList();
      if (!needed.isEmpty()) {
        byNeed.computeIfAbsent(needed, unused -> new ArrayList<>()).add(partition);
      }
    }
    byNeed.keySet().stream().flatMap(List::stream).distinct().forEach(Metric::prepare);
    byNeed.forEach(this::read);
  }

  private void read(List<Metric<?>> metrics, List<TableFiles.Part> partitions) {
    List<Field> fields =
        metrics.stream().flatMap(metric -> metric.fields().stream()).distinct().toList();
    States<Several> kinds =
        States.together(metrics.stream().<States<?>>map(Metric::states).toList());
    reader.readEach(partitions, fields, kinds, (partition, read) -> save(partition, metrics, read));
  }

  private static <A extends Accumulator<A>> boolean write(
      Metric<A> metric, Several finished, int index, TableFiles.Part partition, DataOutput out)
      throws IOException {
    return metric.write(finished.<A>get(index), partition.firstPosition(), out);
  }

  private void save(
      TableFiles.Part partition, List<Metric<?>> metrics, PartitionReader.Reading<Several> read) {
    Cancellation.check();
    partitionsRead.add(partition.name());
    Map<String, byte[]> lasting = new HashMap<>();
    for (int i = 0; i < metrics.size(); i++) {
      int index = i;
      Metric<?> metric = metrics.get(index);
      AtomicBoolean mayStore = new AtomicBoolean();
      byte[] state =
          StoredStates.pack(out -> {
            Blobs.write(out, String.join("\n", read.warnings()).getBytes(UTF_8));
            mayStore.set(write(metric, read.state(), index, partition, out));
          });
      if (mayStore.get() && partition.name().equals(masking.showPlace(partition.name()))) {
        lasting.put(nameOf(metric, partition), state);
      } else {
        states.hold(partition.name(), nameOf(metric, partition), state);
      }
    }
    if (!lasting.isEmpty()) {
      states.save(partition.name(), lasting);
    }
  }

  private void merge(List<Metric<?>> metrics) {
    try (Lookahead<List<Runnable>> loaded =
        pass.workers().compute(files.parts().iterator(), partition -> load(metrics, partition))) {
      loaded.forEachRemaining(steps -> steps.forEach(Runnable::run));
    }
  }

  private List<Runnable> load(List<Metric<?>> metrics, TableFiles.Part partition) {
    Map<Metric<?>, String> names = new LinkedHashMap<>();
    metrics.stream()
        .filter(metric -> metric.covers(partition.name()))
        .forEach(metric -> names.put(metric, nameOf(metric, partition)));
    Map<String, byte[]> packed =
        names.isEmpty() ? Map.of() : states.load(partition.name(), Set.copyOf(names.values()));
    List<Runnable> steps = new ArrayList<>();
    try {
      for (Map.Entry<Metric<?>, String> name : names.entrySet()) {
        DataInput in = StoredStates.unpack(packed.getOrDefault(name.getValue(), new byte[0]));
        new String(Blobs.read(in), UTF_8)
            .lines()
            .forEach(warning -> steps.add(() -> pass.table().warn(warning)));
        steps.add(name.getKey().read(partition.name(), in, partition.firstPosition()));
      }
    } catch (IOException e) {
      throw states.damaged(e);
    }
    return steps;
  }

  /** Reads some partitions into one state, for what cannot be had partition by partition. */
  public <A extends Accumulator<A>> A readTogether(
      Set<String> names, List<Field> fields, States<A> kind) {
    PartitionReader.Reading<A> read =
        reader.readTogether(
            files.parts().stream().filter(partition -> names.contains(partition.name())).toList(),
            fields,
            kind);
    read.warnings().forEach(pass.table()::warn);
    partitionsRead.addAll(names);
    return read.state();
  }

  private String nameOfWhole(String signature) {
    return StoredStates.name(Metric.Kind.CHECK, common + files.version(), signature);
  }

  /** What was remembered under a signature, if no partition has changed since. */
  public Optional<String> recall(String signature) {
    String name = nameOfWhole(signature);
    try {
      return states.claim(WHOLE_TABLE, name) && !refreshes
          ? Optional.of(
              new String(
                  Blobs.read(
                      StoredStates.unpack(
                          states.load(WHOLE_TABLE, Set.of(name)).getOrDefault(name, new byte[0]))),
                  UTF_8))
          : Optional.empty();
    } catch (IOException e) {
      throw states.damaged(e);
    }
  }

  public void remember(String signature, String text) {
    states.save(
        WHOLE_TABLE,
        Map.of(
            nameOfWhole(signature),
            StoredStates.pack(out -> Blobs.write(out, text.getBytes(UTF_8)))));
  }

  /** The files of the partitions that had to be read. */
  public long filesRead() {
    return files.parts().stream()
        .filter(partition -> partitionsRead.contains(partition.name()))
        .mapToLong(TableFiles.Part::fileCount)
        .sum();
  }

  /** Deletes the states of these kinds that this run had no use for. */
  public void tidy(Set<Metric.Kind> kinds) {
    Set<String> seen = files.matching(Filter.NONE);
    states.tidy(
        kinds,
        partition -> seen.contains(partition) || partition.equals(WHOLE_TABLE),
        partition -> files.exists(partition) || partition.equals(WHOLE_TABLE));
  }
}
