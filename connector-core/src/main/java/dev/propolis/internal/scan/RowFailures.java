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
  private final FailingRows failing;

  RowFailures(Condition condition, int kept) {
    this.failing = new FailingRows(kept);
    this.condition = condition;
  }

  FailingRows failing() {
    return failing;
  }

  @Override
  public void add(Batch batch) {
    failing.addWhere(batch, condition.evaluate(batch), Truth.FALSE);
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
