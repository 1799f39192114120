package dev.propolis.internal.exec;

import dev.propolis.spi.Assertion;
import java.util.List;

/** Finds the rows whose key occurs a number of times that is not allowed. This uses the keys up. */
public record Repeats(Assertion.RowsPerKey allowsRows, int kept) implements Reduction<FailingRows> {
  @Override
  public FailingRows none() {
    return new FailingRows(kept);
  }

  @Override
  public FailingRows judge(List<KeyBucket> sides) {
    KeyBucket rows = sides.get(0);
    FailingRows failing = allowsRows.test(1) && rows.hashesAllDiffer() ? none() : failingOf(rows);
    rows.free();
    return failing;
  }

  private FailingRows failingOf(KeyBucket rows) {
    FailingRows failing = none();
    KeyTable table = new KeyTable();
    rows.forEach((position, bytes, from, to) -> table.add(bytes, from, to, 1));
    long count = table.counts().filter(allowsRows.negate()).sum();
    if (count > 0) {
      rows.forEach((position, bytes, from, to) -> {
        if (failing.wouldKeep(position)
            && !allowsRows.test(table.count(table.indexOf(bytes, from, to)))) {
          failing.add(position, bytes, from, to);
        }
      });
      failing.addUnkept(count - failing.count());
    }
    return failing;
  }

  @Override
  public FailingRows combine(FailingRows total, FailingRows part) {
    return total.merge(part);
  }
}
