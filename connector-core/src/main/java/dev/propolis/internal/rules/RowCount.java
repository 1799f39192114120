package dev.propolis.internal.rules;

import dev.propolis.batch.Batch;
import dev.propolis.internal.support.Wording;
import dev.propolis.result.CheckResult;
import dev.propolis.spi.Accumulator;
import dev.propolis.spi.Assertion;
import dev.propolis.spi.CheckContext;
import dev.propolis.spi.Rule;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** The number of rows lies in a range, of which either end may be left out. */
final class RowCount implements Rule {
  @Override
  public String id() {
    return "rowCount";
  }

  @Override
  public Set<String> properties() {
    return Set.of("min", "max");
  }

  @Override
  public Assertion bind(CheckContext check) {
    if (!check.has("min") && !check.has("max")) {
      throw check.invalid("properties", "rowCount needs the property min, max or both.");
    }
    long min = check.has("min") ? check.count("min") : 0;
    long max = check.has("max") ? check.count("max") : Long.MAX_VALUE;
    if (min > max) {
      throw check.invalid("min", "min is above max, so no count could pass.");
    }
    return new Assertion.Whole<>(List.of(), Counter::new, counter -> judge(counter.rows, min, max));
  }

  private static Assertion.Verdict judge(long rows, long min, long max) {
    String found = "Found " + Wording.count(rows, "row");
    if (rows >= min && rows <= max) {
      return new Assertion.Verdict(CheckResult.Status.PASSED, found + ".");
    }
    String expected =
        rows < min
            ? "at least " + Wording.count(min, "row")
            : "at most " + Wording.count(max, "row");
    return new Assertion.Verdict(
        CheckResult.Status.FAILED, found + ", but expected " + expected + ".");
  }

  private static final class Counter implements Accumulator<Counter> {
    private static final int VERSION = 1;

    private long rows;

    @Override
    public void add(Batch batch) {
      rows += batch.size();
    }

    @Override
    public void merge(Counter later) {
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
}
