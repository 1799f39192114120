package dev.propolis.internal.exec;

import dev.propolis.batch.Batch;
import dev.propolis.spi.Accumulator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The number of rows. */
public final class RowCounter implements Accumulator<RowCounter> {
  private static final int VERSION = 1;
  private long rows;

  public long rows() {
    return rows;
  }

  @Override
  public void add(Batch batch) {
    rows += batch.size();
  }

  @Override
  public void merge(RowCounter later) {
    rows += later.rows;
  }

  @Override
  public void writeTo(DataOutput out) throws IOException {
    out.writeByte(VERSION);
    out.writeLong(rows);
  }

  @Override
  public void readFrom(DataInput in) throws IOException {
    Accumulator.readVersion(in, VERSION);
    rows = in.readLong();
  }
}
