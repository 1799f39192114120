package dev.propolis.internal.expr.function;

import dev.propolis.batch.BytesColumn;
import dev.propolis.batch.DoubleColumn;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.LongColumn;
import dev.propolis.convert.ExactNumbers;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.support.Wording;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of one row as Java objects, none of them NULL: the plain way to write a function.
 */
public final class Row {
  private static final int MAX_TEXT = 1_000_000;
  private static final long MAX_TEXT_AT_ONCE = 32_000_000;

  private final List<FlatColumn> columns;
  private final StepMeter meter = new StepMeter();
  private int row;

  private Row(List<FlatColumn> columns) {
    this.columns = columns;
  }

  /** Gives a value that {@link FlatColumn#of} takes, or null. */
  public interface Body {
    @Nullable Object apply(Row row);
  }

  /** The result is NULL wherever an input is. */
  public static Value map(HiveType type, List<Value> inputs, Body body) {
    return Value.combined(type, inputs, columns -> FlatColumn.of(type, new Row(columns).all(body)));
  }

  static List<@Nullable Object> all(List<FlatColumn> columns, Body body) {
    return new Row(columns).all(body);
  }

  private List<@Nullable Object> all(Body body) {
    long room = MAX_TEXT_AT_ONCE;
    for (FlatColumn column : columns) {
      room += column instanceof BytesColumn texts ? 2L * texts.data().length : 0;
    }
    int size = columns.get(0).size();
    List<@Nullable Object> results = new ArrayList<>(size);
    for (row = 0; row < size; row++) {
      Object result = hasNull() ? null : body.apply(this);
      room -=
          result instanceof String text
              ? text.length()
              : result instanceof byte[] bytes ? bytes.length : 0;
      if (room < 0) {
        throw tooLong(MAX_TEXT_AT_ONCE, "one batch of rows");
      }
      results.add(result);
    }
    return results;
  }

  private boolean hasNull() {
    for (FlatColumn column : columns) {
      if (column.isNull(row)) {
        return true;
      }
    }
    return false;
  }

  /** For a function to call before it makes a text longer. */
  static void checkGrowth(long addedCharacters) {
    if (addedCharacters > MAX_TEXT) {
      throw tooLong(MAX_TEXT, "one value");
    }
  }

  private static PropolisException tooLong(long limit, String where) {
    return new PropolisException(
        ErrorCode.RULE_FAILED,
        "A function would add more than "
            + Wording.count(limit, "character")
            + " to "
            + where
            + ".");
  }

  int size() {
    return columns.size();
  }

  int index() {
    return row;
  }

  StepMeter meter() {
    return meter;
  }

  Object get(int index) {
    return columns.get(index).value(row);
  }

  public String text(int index) {
    return (String) get(index);
  }

  long whole(int index) {
    return ((LongColumn) columns.get(index)).values()[row];
  }

  /** A position or a count, for which any huge number is as good as another. */
  int integer(int index) {
    return (int) Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, whole(index)));
  }

  double real(int index) {
    return ((DoubleColumn) columns.get(index)).values()[row];
  }

  BigDecimal decimal(int index) {
    return ExactNumbers.toBigDecimal(get(index));
  }

  LocalDate date(int index) {
    return (LocalDate) get(index);
  }

  LocalDateTime time(int index) {
    return (LocalDateTime) get(index);
  }
}
