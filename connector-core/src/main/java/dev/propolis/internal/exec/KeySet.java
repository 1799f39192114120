package dev.propolis.internal.exec;

import dev.propolis.batch.Column;
import dev.propolis.batch.Condition;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.batch.Truth;
import dev.propolis.batch.ValueTest;
import dev.propolis.internal.expr.Conditions;
import java.util.List;

/** Keys in memory, which any thread may look up. */
public final class KeySet {
  private final KeyTable[] tables;

  KeySet(List<KeyTable> byBucket) {
    this.tables = byBucket.toArray(KeyTable[]::new);
  }

  /** The condition that a row's key is in the set. It is never unknown. */
  public Condition holds(RowKey key) {
    ValueTest single =
        new ValueTest() {
          @Override
          public boolean accepts(FlatColumn values, int row) {
            return contains(new KeyEncoder(List.of(values)), row);
          }

          @Override
          public byte onNull() {
            return Truth.FALSE;
          }

          @Override
          public void testAll(FlatColumn values, byte[] truths) {
            lookUp(List.of(values), truths);
          }
        };
    return Conditions.of(
        key.fields(),
        batch -> {
          List<Column> values = key.values().apply(batch);
          return values.size() == 1 && values.get(0) instanceof ScalarColumn scalar
              ? scalar.test(single)
              : lookUp(values, new byte[batch.size()]);
        });
  }

  private byte[] lookUp(List<Column> values, byte[] truths) {
    KeyEncoder encoder = new KeyEncoder(values);
    for (int row = 0; row < truths.length; row++) {
      truths[row] = Truth.of(contains(encoder, row));
    }
    return truths;
  }

  private boolean contains(KeyEncoder encoder, int row) {
    int length = encoder.encode(row);
    long hash = KeyTable.hash(encoder.bytes(), 0, length);
    return tables[KeyExchange.bucketOf(hash, 0)].indexOf(hash, encoder.bytes(), 0, length) >= 0;
  }
}
