package dev.propolis.batch;

import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A column whose rows are ids in a dictionary. */
public final class DictionaryColumn implements ScalarColumn {
  private final Dictionary dictionary;
  private final int[] ids;
  private final int size;
  private final int idLimit;

  public DictionaryColumn(Dictionary dictionary, int[] ids, int size) {
    this(dictionary, ids, size, dictionary.entries().size());
  }

  /**
   * A column whose ids are all below a limit. Readers make NULL the last entry, so this can say
   * that no row is NULL, which often spares looking at the ids.
   */
  public DictionaryColumn(Dictionary dictionary, int[] ids, int size, int idLimit) {
    this.idLimit = idLimit;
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
    return new DictionaryColumn(dictionary, Gather.select(ids, rows, count), count, idLimit);
  }

  @Override
  public FlatColumn flatten() {
    return idLimit <= dictionary.entriesBeforeNull()
        ? dictionary.entries().gather(ids, size, null)
        : dictionary.entries().select(ids, size);
  }

  @Override
  public ScalarColumn map(UnaryOperator<FlatColumn> function) {
    return new DictionaryColumn(dictionary.map(function), ids, size, idLimit);
  }

  @Override
  public byte[] test(ValueTest test) {
    Dictionary.Answers answers = dictionary.test(test).orElse(null);
    if (answers == null) {
      return flatten().test(test);
    }
    byte[] byId = answers.byId();
    byte[] truths = new byte[size];
    if (size > 0 && idLimit <= answers.alike()) {
      Arrays.fill(truths, byId[0]);
      return truths;
    }
    for (int row = 0; row < size; row++) {
      truths[row] = byId[ids[row]];
    }
    return truths;
  }
}
