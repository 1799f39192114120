package dev.propolis.internal.scan;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Condition;
import dev.propolis.batch.Truth;
import dev.propolis.internal.exec.FailingRows;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The rows that make a condition false. */
final class RowFailures implements Accumulator<RowFailures> {
  private static final int VERSION = 1;

  private final Condition condition;
  private final FailingRows failing = new FailingRows();

  RowFailures(Condition condition) {
    this.condition = condition;
  }

  FailingRows failing() {
    return failing;
  }

  @Override
  public void add(Batch batch) {
    byte[] truths = condition.evaluate(batch);
    for (int row = 0; row < truths.length; row++) {
      if (truths[row] == Truth.FALSE) {
        failing.add(batch.position(row));
      }
    }
  }

  @Override
  public void merge(RowFailures later) {
    failing.merge(later.failing);
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    failing.writeTo(out);
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    failing.readFrom(in);
  }
}
