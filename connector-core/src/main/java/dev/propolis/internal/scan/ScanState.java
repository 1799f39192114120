package dev.propolis.internal.scan;

import dev.propolis.batch.Batch;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The states of all of a table's checks over some rows. */
final class ScanState implements Accumulator<ScanState> {
  private final List<Evaluator<?>.State> checks = new ArrayList<>();

  ScanState(List<Evaluator<?>> evaluators) {
    evaluators.forEach(evaluator -> checks.add(evaluator.newState()));
  }

  @Override
  public void add(Batch batch) {
    checks.forEach(check -> check.add(batch));
  }

  @Override
  public void finish() {
    checks.forEach(check -> check.finish());
  }

  @Override
  public void merge(ScanState later) {
    for (int i = 0; i < checks.size(); i++) {
      checks.get(i).merge(later.checks.get(i));
    }
  }

  Evaluator<?>.State only() {
    return checks.get(0);
  }

  boolean mayShow(long position) {
    return checks.stream().anyMatch(check -> check.mayShow(position));
  }

  List<Finding> findings() {
    return checks.stream().map(check -> check.finding()).toList();
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    for (Evaluator<?>.State check : checks) {
      check.writeTo(out);
    }
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    for (Evaluator<?>.State check : checks) {
      check.readFrom(in);
    }
  }
}
