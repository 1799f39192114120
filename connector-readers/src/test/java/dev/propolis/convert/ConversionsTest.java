package dev.propolis.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.propolis.batch.FlatColumn;
import dev.propolis.format.Rows;
import dev.propolis.type.HiveType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int|127|tinyint|127",
        "int|128|tinyint|",
        "int|-128|tinyint|-128",
        "bigint|-2147483649|int|",
        "int|-999|decimal(5,2)|-999.00",
        "int|1000|decimal(5,2)|",
        "bigint|9223372036854775807|decimal(21,2)|9223372036854775807.00",
        "decimal(5,3)|-1.005|decimal(4,2)|-1.01",
        "decimal(5,3)|99.995|decimal(4,2)|",
        "decimal(20,1)|1.5|decimal(30,1)|1.5",
        "decimal(20,1)|1.5|decimal(3,2)|1.50",
        "int|16777217|float|1.6777216E7",
        "float|0.1|double|0.10000000149011612",
        "decimal(5,2)|1.25|double|1.25",
        "string|é€😀x|varchar(3)|é€😀",
        "string|a bc|char(2)|'a '",
        "char(4)|ab|string|ab",
        "int|-123|varchar(2)|-1",
        "string|12x|int|",
        "date|2020-02-29|string|2020-02-29",
        "date|1969-12-31|timestamp|1969-12-31T00:00"
      })
  void casts(String from, String text, String to, String expected) {
    HiveType source = HiveType.parse(from);
    HiveType target = HiveType.parse(to);
    FlatColumn values = FlatColumn.of(source, Arrays.asList(null, HiveText.parse(source, text)));
    List<Object> before = Rows.values(values);

    FlatColumn cast = Conversions.find(source, target).orElseThrow().apply(values);

    assertThat(cast.type()).isEqualTo(target);
    assertThat(Rows.values(cast))
        .map(value -> value == null ? null : value.toString())
        .containsExactly(null, expected);
    assertThat(Rows.values(values)).isEqualTo(before);
  }

  @Test
  void orcConvertsAllThatParquetDoes() {
    List<HiveType> types =
        Stream.of(
                "boolean",
                "tinyint",
                "bigint",
                "float",
                "double",
                "decimal(5,2)",
                "decimal(38,0)",
                "string",
                "char(2)",
                "binary",
                "date",
                "timestamp")
            .map(HiveType::parse)
            .toList();
    for (HiveType from : types) {
      assertThat(types)
          .filteredOn(to -> Conversions.evolution(from, to, false).isPresent())
          .contains(from)
          .allMatch(to -> Conversions.evolution(from, to, true).isPresent());
    }
    assertThat(Conversions.find(HiveType.BOOLEAN, HiveType.DATE)).isEmpty();
  }
}
