package dev.propolis.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.batch.Batch;
import dev.propolis.batch.Column;
import dev.propolis.batch.Columns;
import dev.propolis.batch.FlatColumn;
import dev.propolis.convert.HiveText;
import dev.propolis.error.PropolisException;
import dev.propolis.internal.expr.function.Functions;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever is written, it either works or is refused with a {@link PropolisException}. */
class FuzzTest {
  private static final List<String> TYPES =
      List.of(
          "boolean",
          "tinyint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal(4,4)",
          "decimal(18,2)",
          "decimal(38,0)",
          "decimal(38,38)",
          "string",
          "char(2)",
          "varchar(3)",
          "binary",
          "date",
          "timestamp");
  private static final List<String> TEXTS =
      List.of(
          "",
          "0",
          "-1",
          "0.5",
          "127",
          "-2147483648",
          "9223372036854775807",
          "1e308",
          "NaN",
          "true",
          "a😀",
          "(",
          "$1",
          "$.a[0]",
          "[{}]",
          "yyyy",
          "ppH",
          "0000-01-01",
          "9999-12-31 23:59:59");
  private static final List<String> LEAVES =
      List.of(
          "NULL",
          "true",
          "0",
          "-1",
          "2",
          "400",
          "1.50",
          "1e300",
          "1e999",
          "9".repeat(38),
          "0." + "1".repeat(40),
          "-9223372036854775808",
          "current_date",
          "{{today}}",
          "list",
          "pairs");
  private static final List<String> FORMS =
      List.of(
          "(# + #)",
          "(# - #)",
          "(# * #)",
          "(# / #)",
          "(# % #)",
          "(# DIV #)",
          "(# || #)",
          "(- #)",
          "(# = #)",
          "(# <=> #)",
          "(# IN (#, #))",
          "(# LIKE #)",
          "(# RLIKE #)",
          "(# IS NULL)",
          "#[#]",
          "#[#].k",
          "(# + INTERVAL (#) MONTH)",
          "(# - INTERVAL (#) SECOND)",
          "CASE WHEN # THEN # END",
          "CASE # WHEN # THEN # ELSE # END",
          "CAST(# AS @)",
          "CAST(# AS @)",
          "nullif(#, #)");

  private final Random random = new Random(1);

  @Test
  void onlyPropolisExceptionsComeOut() {
    List<Field> fields = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (String name : TYPES) {
      HiveType type = HiveType.parse(name);
      fields.add(new Field("c" + fields.size(), type));
      columns.add(
          FlatColumn.of(type, TEXTS.stream().map(text -> HiveText.parse(type, text)).toList()));
    }
    for (Field field :
        List.of(
            new Field("list", HiveType.parse("array<string>")),
            new Field("pairs", HiveType.parse("map<int,struct<k:int>>")))) {
      fields.add(field);
      columns.add(Columns.nulls(field.type(), TEXTS.size()));
    }
    Schema schema = new Schema("t", fields);
    Batch batch = new Batch.Layout(fields).batch(0, TEXTS.size(), columns.toArray(Column[]::new));
    Map<String, String> failures = new TreeMap<>();
    int evaluated = 0;
    for (int i = 0; i < 20_000; i++) {
      String text = damaged(expression(1 + i % 3));
      try {
        Expression expression = Expression.parse(text, Examples.PLAIN);
        Operand operand = expression.bind(schema, oddity -> {});
        Column values = operand.evaluate(batch);
        IntStream.range(0, batch.size()).forEach(values::get);
        assertThat(values.type()).as(text).isEqualTo(operand.type());
        assertThat(Filter.parse("(" + text + "\n) = c2").toSql(schema, Field::name)).isNotEmpty();
        evaluated++;
      } catch (PropolisException refused) {
        assertThat(refused.getMessage()).isNotBlank();
      } catch (RuntimeException e) {
        failures.putIfAbsent(
            e.getClass()
                + " "
                + Arrays.stream(e.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev."))
                    .findFirst(),
            text);
      }
    }
    assertThat(failures).isEmpty();
    assertThat(evaluated).isGreaterThan(4_000);
  }

  private String expression(int depth) {
    if (depth == 0) {
      return switch (random.nextInt(4)) {
        case 0 -> any(LEAVES);
        case 1 -> "'" + any(TEXTS) + "'";
        default -> "c" + random.nextInt(TYPES.size());
      };
    }
    String form =
        random.nextBoolean() ? any(FORMS).replace("@", any(TYPES)) : call(any(Functions.names()));
    return Pattern.compile("#")
        .matcher(form)
        .replaceAll(hole -> Matcher.quoteReplacement(expression(random.nextInt(depth))));
  }

  private String call(String name) {
    Functions.Definition definition = Functions.find(name).orElseThrow();
    return name
        + "(#"
        + ", #".repeat(Math.min(definition.most(), definition.least() + random.nextInt(2)) - 1)
        + ")";
  }

  private String damaged(String text) {
    int at = random.nextInt(text.length());
    return random.nextInt(10) > 0
        ? text
        : text.substring(0, at)
            + any(List.of("", "'", "(", "{{", ".", "`"))
            + text.substring(at + 1);
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
