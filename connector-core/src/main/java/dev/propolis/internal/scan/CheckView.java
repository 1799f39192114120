package dev.propolis.internal.scan;

import dev.propolis.batch.Condition;
import dev.propolis.check.Check;
import dev.propolis.convert.HiveText;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.Filter;
import dev.propolis.internal.expr.Schema;
import dev.propolis.spi.CheckContext;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Shows a check to its rule, and puts the file and line in front of every complaint. */
final class CheckView implements CheckContext {
  private final Check check;
  private final Schema schema;

  CheckView(Check check, Schema schema) {
    this.check = check;
    this.schema = schema;
  }

  /** Runs a step that concerns one key of the check, and locates its failure there. */
  <T> T at(String key, Supplier<T> step) {
    try {
      return step.get();
    } catch (PropolisException e) {
      throw error(key, e.code(), e.problem().message());
    }
  }

  private PropolisException error(String key, ErrorCode code, String message) {
    return new PropolisException(
        code, check.origin(key).map(origin -> origin + ": ").orElse("") + message);
  }

  @Override
  public PropolisException invalid(String property, String message) {
    return error(property, ErrorCode.INVALID_CHECK, message);
  }

  @Override
  public List<Field> fields() {
    if (check.fields().isEmpty()) {
      throw invalid("fields", check.rule() + " needs a column under fields.");
    }
    return at(
        "fields", () -> check.fields().stream().map(schema::readableField).distinct().toList());
  }

  @Override
  public Field field(Predicate<HiveType> suits, String wanted) {
    List<Field> fields = fields();
    if (fields.size() > 1) {
      throw invalid("fields", check.rule() + " takes one column. Write a check for each.");
    }
    Field field = fields.get(0);
    if (!suits.test(field.type())) {
      throw error(
          "fields",
          ErrorCode.TYPE_MISMATCH,
          check.rule()
              + " needs "
              + wanted
              + ", but column "
              + field.name()
              + " is "
              + field.type()
              + ".");
    }
    return field;
  }

  @Override
  public boolean has(String property) {
    return check.properties().containsKey(property);
  }

  private Object required(String property) {
    Object value = check.properties().get(property);
    if (value == null) {
      throw invalid("properties", check.rule() + " needs the property " + property + ".");
    }
    return value;
  }

  @Override
  public String text(String property) {
    if (required(property) instanceof String text) {
      return text;
    }
    throw invalid(
        property,
        property + " takes a single value, not a list. If it starts with [, put it in quotes.");
  }

  @Override
  public BigDecimal number(String property) {
    BigDecimal number = HiveText.parseNumber(text(property));
    if (number == null) {
      throw invalid(
          property,
          property + " must be a number such as 1234.5, but is '" + text(property) + "'.");
    }
    return number;
  }

  @Override
  public long count(String property) {
    BigDecimal number = number(property);
    if (number.signum() < 0
        || number.stripTrailingZeros().scale() > 0
        || number.toBigInteger().bitLength() >= Long.SIZE) {
      throw invalid(
          property, property + " must be a whole number from 0, but is " + text(property) + ".");
    }
    return number.longValue();
  }

  @Override
  public boolean flag(String property, boolean fallback) {
    if (!has(property)) {
      return fallback;
    }
    if (HiveText.parse(HiveType.BOOLEAN, text(property)) instanceof Boolean flag) {
      return flag;
    }
    throw invalid(property, property + " must be true or false, but is '" + text(property) + "'.");
  }

  @Override
  public List<String> list(String property) {
    if (required(property) instanceof List<?> list && !list.isEmpty()) {
      return list.stream().map(String.class::cast).toList();
    }
    throw invalid(property, property + " must be a list of at least one value, such as [a, b].");
  }

  @Override
  public Condition condition(String property) {
    String text = text(property);
    return at(property, () -> bind(Filter.parse(text)));
  }

  /** A constant that is NULL for every row would make a check that cannot fail. */
  Condition bind(Filter filter) {
    return filter.bind(
        schema,
        oddity -> {
          throw new PropolisException(ErrorCode.TYPE_MISMATCH, oddity);
        });
  }
}
