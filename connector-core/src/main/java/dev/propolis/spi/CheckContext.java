package dev.propolis.spi;

import dev.propolis.batch.Condition;
import dev.propolis.error.PropolisException;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * A check, seen against its table. Whatever is missing or of the wrong kind throws a {@link
 * PropolisException} that names it and its line.
 */
public interface CheckContext {
  /** The check's fields, of which there is at least one. */
  List<Field> fields();

  /**
   * The check's only field.
   *
   * @param suits the types that the rule can judge
   * @param wanted those types in words, such as {@code a number}
   */
  Field field(Predicate<HiveType> suits, String wanted);

  /**
   * Whether the check sets a property. One inside another is named as in {@code
   * comparator.epsilon}.
   */
  boolean has(String property);

  String text(String property);

  BigDecimal number(String property);

  /** A whole number that is not negative. */
  long count(String property);

  boolean flag(String property, boolean fallback);

  List<String> list(String property);

  /** One of some names, which may be written in any letter case, and with spaces or underscores. */
  String choice(String property, Collection<String> names);

  /** A property that holds a predicate, written as filters are. */
  Condition condition(String property);

  /** The exception to throw for a property whose value the rule cannot use. */
  PropolisException invalid(String property, String message);
}
