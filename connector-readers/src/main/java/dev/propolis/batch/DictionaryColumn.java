package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A column whose rows are ids in a dictionary. */
public final class DictionaryColumn implements ScalarColumn {
  private final Dictionary dictionary;
  private final int[] ids;
  private final int size;

  public DictionaryColumn(Dictionary dictionary, int[] ids, int size) {
    this.dictionary = dictionary;
    this.ids = ids;
    this.size = size;
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  public int[] ids() {
    return ids;
  }

  @Override
  public HiveType type() {
    return dictionary.entries().type();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isNull(int row) {
    return dictionary.entries().isNull(ids[row]);
  }

  @Override
  public @Nullable Object get(int row) {
    return dictionary.entries().get(ids[row]);
  }

  @Override
  public ScalarColumn select(int[] rows, int count) {
    return new DictionaryColumn(dictionary, Gather.select(ids, rows, count), count);
  }

  @Override
  public FlatColumn flatten() {
    return dictionary.entries().select(ids, size);
  }

  @Override
  public ScalarColumn map(UnaryOperator<FlatColumn> function) {
    return new DictionaryColumn(dictionary.map(function), ids, size);
  }

  @Override
  public byte[] test(ValueTest test) {
    byte[] byId = dictionary.test(test).orElse(null);
    if (byId == null) {
      return flatten().test(test);
    }
    byte[] truths = new byte[size];
    for (int row = 0; row < size; row++) {
      truths[row] = byId[ids[row]];
    }
    return truths;
  }
}
