package dev.propolis.spi;

import dev.propolis.batch.Condition;
import dev.propolis.batch.ValueTest;
import dev.propolis.result.CheckResult;
import dev.propolis.type.Field;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** What a check asserts, in one of the three forms that a scan can evaluate in its one pass. */
public sealed interface Assertion {
  /** The fields that must be read. */
  Collection<Field> fields();

  /** Each value of a field passes a test. NULL passes, unless the test says otherwise. */
  static Assertion eachValue(Field field, String expectation, ValueTest test) {
    return new EachRow(Condition.of(field, test), field.name() + " must " + expectation);
  }

  /**
   * No row makes a condition false. As in SQL's {@code CHECK}, unknown passes.
   *
   * @param condition the condition
   * @param claim the assertion in words, such as {@code total must be at least 0}
   */
  record EachRow(Condition condition, String claim) implements Assertion {
    @Override
    public Set<Field> fields() {
      return condition.fields();
    }
  }

  /**
   * Rows are grouped by a key, and pass or fail with their group. NULL is a value like any other.
   *
   * @param fields the key
   * @param allowsRows whether a key may occur in that many rows
   * @param claim the assertion in words
   */
  record EachKey(List<Field> fields, RowsPerKey allowsRows, String claim) implements Assertion {
    public EachKey {
      fields = List.copyOf(fields);
    }
  }

  /** A test of the number of rows that have one key. A cluster is sent a serialized copy. */
  interface RowsPerKey extends LongPredicate, Serializable {}

  /**
   * The rows are summed up, and judged as a whole. This is done even if there are none.
   *
   * @param fields the fields that the state reads
   * @param newState makes an empty state
   * @param judge gives the verdict on the state of all rows
   * @param <A> the state
   */
  record Whole<A extends Accumulator<A>>(
      List<Field> fields, Supplier<A> newState, Function<A, Verdict> judge) implements Assertion {
    public Whole {
      fields = List.copyOf(fields);
    }
  }

  /**
   * The verdict on a whole.
   *
   * @param status passed, failed, or unasserted if there was nothing to judge
   * @param message what was found
   */
  record Verdict(CheckResult.Status status, String message) {}
}
