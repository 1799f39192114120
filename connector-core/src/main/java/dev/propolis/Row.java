package dev.propolis;

import dev.propolis.internal.support.Wording;
import dev.propolis.result.PlainValues;
import dev.propolis.type.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table. It stays valid after its reader has moved on.
 *
 * <p>A value is null for NULL, or else a {@code Boolean}, {@code Byte}, {@code Short}, {@code
 * Integer}, {@code Long}, {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code
 * byte[]}, {@code LocalDate} or {@code LocalDateTime}, by its field's type. An array is a {@code
 * List}, and a map or struct a {@code Map}.
 */
public final class Row {
  private final Header header;
  private final @Nullable Object[] values;

  record Header(List<Field> fields, Map<String, Integer> indexByName) {
    Header(List<Field> fields) {
      this(
          fields,
          IntStream.range(0, fields.size())
              .boxed()
              .collect(
                  Collectors.toMap(i -> fields.get(i).name().toLowerCase(Locale.ROOT), i -> i)));
    }
  }

  Row(Header header, @Nullable Object[] values) {
    this.header = header;
    this.values = values;
  }

  public List<Field> fields() {
    return header.fields();
  }

  /** The value of the field at this index, from 0. */
  public @Nullable Object get(int index) {
    return values[index];
  }

  /**
   * The value of a field, named in any letter case.
   *
   * @throws IllegalArgumentException if that field was not read
   */
  public @Nullable Object get(String field) {
    Integer index = header.indexByName().get(field.toLowerCase(Locale.ROOT));
    if (index == null) {
      throw new IllegalArgumentException(
          "Column "
              + field
              + " was not read."
              + Wording.suggestion(field, header.indexByName().keySet()));
    }
    return values[index];
  }

  /** A new map of the values by field, in the order of the fields. */
  public Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      map.put(fields().get(i).name(), values[i]);
    }
    return map;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row that
        && fields().equals(that.fields())
        && spelled().equals(that.spelled());
  }

  @Override
  public int hashCode() {
    return spelled().hashCode();
  }

  @Override
  public String toString() {
    return spelled().toString();
  }

  /** Unlike the values themselves, these compare by content even where they hold bytes. */
  private Map<String, @Nullable Object> spelled() {
    return PlainValues.ofEach(toMap());
  }
}
