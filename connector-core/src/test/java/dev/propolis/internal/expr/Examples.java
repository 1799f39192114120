package dev.propolis.internal.expr;

import dev.propolis.batch.Batch;
import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.ScalarColumn;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** Expressions on a table of one column, x. */
final class Examples {
  static final LocalDateTime NOW = LocalDateTime.of(2027, 1, 1, 8, 30);
  static final Environment PLAIN = new Environment(Map.of(), NOW);

  private Examples() {}

  static Operand bind(String text, HiveType type) {
    return Expression.parse(text, PLAIN)
        .bind(new Schema("t", List.of(new Field("x", type))), oddity -> {});
  }

  static Batch batch(ScalarColumn x) {
    return new Batch.Layout(List.of(new Field("x", x.type()))).batch(0, x.size(), x);
  }

  static Object onText(String text, String x) {
    return bind(text, HiveType.STRING)
        .evaluate(batch(FlatColumn.of(HiveType.STRING, List.of(x))))
        .get(0);
  }
}
