package dev.propolis.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.type.HiveType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveTextTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "boolean|TRUE|true",
        "boolean|off|false",
        "int|' +12 '|12",
        "int|-1.9|-1",
        "tinyint|-128|-128",
        "decimal(4,2)|1.005|1.01",
        "decimal(4,2)|1e1|10.00",
        "double|-Infinity|-Infinity",
        "varchar(2)|😀éx|😀é",
        "date|2020-2-9|2020-02-09",
        "date|2020-02-29 23:59:59|2020-02-29",
        "timestamp|2020-02-29|2020-02-29T00:00",
        "timestamp|2020-02-29T01:02:03|2020-02-29T01:02:03",
        "timestamp|2020-02-29 1:2:3.000000004|2020-02-29T01:02:03.000000004"
      })
  void parses(String type, String text, String expected) {
    assertThat(HiveText.parse(HiveType.parse(type), text)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "boolean|maybe",
        "int|''",
        "int|1e3",
        "tinyint|128",
        "decimal(4,2)|99.995",
        "decimal(4,2)|1e999999999",
        "double|x",
        "date|2021-02-29",
        "timestamp|2020-01-01 25:00:00",
        "array<int>|1"
      })
  void givesNullForTextThatIsNoValue(String type, String text) {
    assertThat(HiveText.parse(HiveType.parse(type), text)).isNull();
  }
}
