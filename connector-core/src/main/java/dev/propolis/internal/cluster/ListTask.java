package dev.propolis.internal.cluster;

import dev.propolis.internal.source.Lookahead;
import dev.propolis.internal.source.Partition;
import dev.propolis.internal.source.Permit;
import dev.propolis.internal.support.Wire;
import dev.propolis.spi.Runner;
import dev.propolis.storage.Storage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Lists a few partitions side by side. */
record ListTask<T extends Serializable>(Permit permit, Call<T> call) implements Runner.Task {
  interface Call<T> extends BiFunction<Storage, Partition, T>, Serializable {}

  @Override
  public Runner.Output run(byte[] input, Runner.Machine machine) {
    List<Partition> partitions = List.of(Wire.read(input, Partition[].class));
    return TaskOutput.of(
        machine,
        output -> {
          List<T> results = new ArrayList<>();
          try (Storage storage = permit.openStorage();
              Lookahead<T> calls =
                  new Lookahead<>(
                      partitions.iterator(),
                      partition -> call.apply(storage, partition),
                      output.workshop().workers().waiting(),
                      partitions.size())) {
            calls.forEachRemaining(results::add);
          }
          return Wire.write(results.toArray());
        });
  }
}
