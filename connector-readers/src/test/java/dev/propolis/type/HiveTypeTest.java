package dev.propolis.type;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTypeTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "boolean",
        "tinyint",
        "smallint",
        "int",
        "bigint",
        "float",
        "double",
        "string",
        "binary",
        "date",
        "timestamp",
        "decimal(38,38)",
        "char(3)",
        "varchar(10)",
        "array<map<string,struct<a:int,b:decimal(5,2)>>>"
      })
  void parsesItsOwnSpelling(String text) {
    HiveType type = HiveType.parse(text);
    assertThat(type).hasToString(text);
    assertThat(type.kind()).isNotEqualTo(HiveType.Kind.OTHER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "INTEGER|int",
        "double precision|double",
        "decimal|decimal(10,0)",
        "numeric(7)|decimal(7,0)",
        "MAP< STRING, decimal( 5, 2 ) >|map<string,decimal(5,2)>"
      })
  void normalizesOtherSpellings(String text, String normal) {
    assertThat(HiveType.parse(text)).hasToString(normal);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "uniontype<int,string>",
        "timestamp with local time zone",
        "decimal(39,0)",
        "decimal(2,3)",
        "varchar",
        "char(x)",
        "array<int",
        "map<int>",
        "struct<a>",
        "int>"
      })
  void takesAnythingElseAsOther(String text) {
    assertThat(HiveType.parse(text)).isEqualTo(HiveType.other(text));
  }

  @Test
  void survivesAbsurdNesting() {
    assertThat(HiveType.parse("array<".repeat(50_000) + "int" + ">".repeat(50_000)).kind())
        .isEqualTo(HiveType.Kind.OTHER);
  }
}
