package dev.propolis.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.batch.FlatColumn;
import dev.propolis.batch.Truth;
import dev.propolis.error.ErrorCode;
import dev.propolis.error.PropolisException;
import dev.propolis.type.Field;
import dev.propolis.type.HiveType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ~~                    | at its end: expected a column or a value
      x = 1 AND             | at its end: expected a column or a value
      (x = 1                | at its end: expected )
      x = 1 y               | at character 7: expected AND, OR, a comparison or the end
      x = 'open             | at character 5: this ' is never closed
      x = 'it''s'           | to put a quotation mark in a text
      x = ‘a’               | curly quotation mark
      x = 2026-03-01        | put it in quotes
      x = DATE '2026-02-30' | this is no date
      x = 1; y              | at character 6: unexpected character
      x = {{ day }}         | variables are not supported
      lower(x) = 'a'        | functions, such as lower, are not supported
      x IN (SELECT 1)       | subqueries are not supported
      x IN ()               | expected a column or a value
      x RLIKE 'a'           | RLIKE is not supported
      WHERE x = 1           | leave out the word WHERE
      x[0] = 1              | single elements of arrays and maps
      x NOT 1               | expected IN, BETWEEN or LIKE
      x IS 1                | expected NULL, TRUE, FALSE or DISTINCT FROM
      x LIKE y              | expected a pattern in quotes
      x BETWEEN 1 OR 2      | expected AND
      x = -                 | the operator - is not supported
      """)
  void saysWhatIsWrongAndWhere(String text, String message) {
    assertRefused(text, message);
  }

  @Test
  void nestingIsLimited() {
    assertThat(onOne("(x = 1 AND ".repeat(200) + "true" + ")".repeat(200))).isEqualTo(Truth.TRUE);
    assertThat(onOne("NOT ".repeat(200) + "x = 1")).isEqualTo(Truth.TRUE);
    assertRefused("(".repeat(201) + "x" + ")".repeat(201), "nested more than 200 deep");
    assertRefused("NOT ".repeat(100_000) + "x", "nested more than 200 deep");
  }

  @Test
  void longFlatExpressionsAreEvaluated() {
    assertThat(onOne("x = 0 OR ".repeat(20_000) + "x = 1")).isEqualTo(Truth.TRUE);
    assertThat(onOne("x IN (" + "0,".repeat(50_000) + "1)")).isEqualTo(Truth.TRUE);
  }

  @Test
  void lengthIsLimited() {
    assertThat(onOne("true" + " ".repeat(999_996))).isEqualTo(Truth.TRUE);
    assertRefused("true" + " ".repeat(999_997), "longer than 1,000,000 characters");
  }

  @Test
  void operandsThatMultiplyAreLimited() {
    assertRefused("(".repeat(60) + "x" + " <=> true)".repeat(60), "more than 1,000,000 terms");
  }

  private static byte onOne(String filter) {
    return HiveTypingTest.evaluate(
        filter, List.of(new Field("x", HiveType.INT)), FlatColumn.of(HiveType.INT, List.of(1)))[0];
  }

  private static void assertRefused(String text, String message) {
    assertThatThrownBy(() -> Filter.parse(text))
        .isInstanceOfSatisfying(
            PropolisException.class,
            e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_EXPRESSION))
        .hasMessageContaining(message);
  }
}
