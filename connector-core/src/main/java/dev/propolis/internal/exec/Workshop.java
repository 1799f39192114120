package dev.propolis.internal.exec;

import dev.propolis.spi.Runner;
import java.util.ArrayList;
import java.util.List;

/**
 * The one thread and the memory of a task on a cluster. Closing it frees all that the task held.
 */
public final class Workshop implements AutoCloseable {
  private final Workers workers;
  private final List<Scratch> scratches = new ArrayList<>();

  public Workshop(Runner.Machine machine) {
    workers =
        new Workers(new Allowance(1, machine.memoryBytes(), machine.spillDirectory(), null, true));
  }

  public Workers workers() {
    return workers;
  }

  public Scratch newScratch() {
    scratches.add(new Scratch(workers));
    return scratches.get(scratches.size() - 1);
  }

  @Override
  public void close() {
    workers.close();
    scratches.forEach(Scratch::close);
  }
}
